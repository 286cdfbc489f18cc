-- An author's session against the real server, which must be on PATH as `maze`. From the repository's root:
--
--   nvim --clean --headless --cmd 'set runtimepath^=editors/neovim' -l editors/neovim/test/edit.lua
--
-- Any error ends Neovim with status 1.

local PUZZLE = {
  'maze tempter {',
  '  time 5',
  '  grid {',
  '    S.X. // a comment',
  '    ..X.',
  '    ...D',
  '  }',
  '}',
}

local function lines()
  return vim.api.nvim_buf_get_lines(0, 0, -1, true)
end

local function await(what, condition)
  if not vim.wait(20000, condition, 10) then
    local state = { buffer = lines(), diagnostics = vim.diagnostic.get(0) }
    error(('gave up waiting until %s\n%s'):format(what, vim.inspect(state)), 2)
  end
  io.stdout:write('ok: ', what, '\n')
end

local function equal(actual, expected)
  if not vim.deep_equal(actual, expected) then
    error(('expected %s, found %s'):format(vim.inspect(expected), vim.inspect(actual)), 2)
  end
end

local function press(keys)
  vim.api.nvim_feedkeys(vim.keycode(keys), 'mtx', false)
end

local function syntax_at(line, column)
  return vim.fn.synIDattr(vim.fn.synID(line, column, 1), 'name')
end

local function is_solved()
  local hint = vim.lsp.inlay_hint.get({ bufnr = 0 })[1]
  return hint ~= nil and vim.inspect(hint.inlay_hint.label):find('yes') ~= nil
end

-- Every shortest route passes through this cell.
local function shows_route()
  return vim.iter(vim.lsp.semantic_tokens.get_at_pos(0, 5, 6) or {}):any(function(token)
    return token.modifiers.route
  end)
end

vim.o.showmode = false
vim.o.report = 100

local path = vim.fn.tempname() .. '.maze'
vim.fn.writefile(PUZZLE, path)
vim.cmd.edit(vim.fn.fnameescape(path))
equal(vim.bo.filetype, 'maze')
equal(vim.bo.commentstring, '// %s')
equal({ syntax_at(2, 3), syntax_at(4, 7), syntax_at(4, 10) }, { 'mazeKeyword', 'mazeWall', 'mazeComment' })

await('the server attaches', function()
  return #vim.lsp.get_clients({ bufnr = 0, name = 'maze' }) == 1
end)
await('a hint gives the answer', is_solved)
await('the route is coloured', shows_route)
equal(vim.diagnostic.get(0), {})

-- One change, so that the first report is of this text and not of a row half typed.
press('5G^lr0')
equal(lines()[5], '    .0X.')
await('the bad cell is reported', function()
  return #vim.diagnostic.get(0) > 0
end)
local found = vim.tbl_map(function(diagnostic)
  return { diagnostic.code, diagnostic.lnum, diagnostic.col, diagnostic.end_col }
end, vim.diagnostic.get(0))
equal(found, { { 'unknown-cell', 4, 5, 6 } })

-- Stands in for the author, who takes the first entry of the menu.
vim.ui.select = function(items, _, choose)
  choose(items[1], 1)
end
vim.lsp.buf.code_action({ context = { only = { 'quickfix' } } })
await('the quick fix mends the cell', function()
  return vim.deep_equal(lines(), PUZZLE)
end)
await('the diagnostic goes', function()
  return #vim.diagnostic.get(0) == 0
end)

press('gg<G..gg=G')
equal(lines(), PUZZLE)

local messages = {}
vim.lsp.handlers['window/showMessage'] = function(_, params)
  table.insert(messages, params.message)
end
vim.cmd.MazePreview()
await('the preview is served', function()
  return #messages > 0 and messages[1]:match('http://127%.0%.0%.1:%d+/%x+/$') ~= nil
end)

local client = vim.lsp.get_clients({ bufnr = 0, name = 'maze' })[1]

local function ask_preview(message)
  return client:request_sync('maze/preview', message, 20000).result
end

local function paint_wall()
  local view = ask_preview({ ask = 'view', look = 'puzzle' }).view
  return ask_preview({ ask = 'act', target = view.target, action = { action = 'edit', tool = 'wall', spots = { { 2, 0 } } } })
end

-- An undo takes back all that was done since the last break.
vim.cmd('let &undolevels = &undolevels')
equal(paint_wall().error, nil)
equal(lines()[6], '    X..D')
press('u')
equal(lines(), PUZZLE)

local function type_a_line()
  vim.api.nvim_buf_set_lines(0, 0, 0, true, { '// typed meanwhile' })
end

local function with_typed_line(text)
  return vim.list_extend({ '// typed meanwhile' }, text)
end

-- The author types while a click's edit is on its way.
local apply_edit = vim.lsp.handlers['workspace/applyEdit']
vim.lsp.handlers['workspace/applyEdit'] = function(...)
  type_a_line()
  return apply_edit(...)
end
equal(paint_wall().error, 'the text changed just then, so the edit may not have been made')
equal(lines(), with_typed_line(PUZZLE))
vim.lsp.handlers['workspace/applyEdit'] = apply_edit

-- The same for a fix: first in a file that is still as it was opened, then in one that has been typed in.
local collection = vim.fn.tempname()
local MISTYPED = vim.deepcopy(PUZZLE)
MISTYPED[5] = '    .0X.'
vim.fn.mkdir(collection .. '/inner', 'p')
vim.fn.writefile({}, collection .. '/maze.toml')
vim.fn.writefile({}, collection .. '/inner/maze.toml')
vim.fn.writefile(MISTYPED, collection .. '/inner/a.maze')
vim.fn.writefile({ 'maze {' }, collection .. '/closed.maze')
vim.fn.writefile({}, collection .. '/outer.maze')
vim.cmd('hide edit ' .. vim.fn.fnameescape(collection .. '/inner/a.maze'))
for _, line in ipairs({ 5, 6 }) do
  await('the bad cell is reported on line ' .. line, function()
    return vim.tbl_get(vim.diagnostic.get(0), 1, 'lnum') == line - 1
  end)
  local before, is_chosen = lines(), false
  vim.ui.select = function(items, _, choose)
    type_a_line()
    choose(items[1], 1)
    is_chosen = true
  end
  vim.api.nvim_win_set_cursor(0, { line, 5 })
  vim.lsp.buf.code_action({ context = { only = { 'quickfix' } } })
  await('a fix is chosen after more typing', function()
    return is_chosen
  end)
  equal(lines(), with_typed_line(before))
end

-- One server has every collection, also one within another, so nothing is reported twice.
local inner = vim.api.nvim_get_current_buf()
vim.cmd('hide edit ' .. vim.fn.fnameescape(collection .. '/outer.maze'))
await('the outer file is attached', function()
  return #vim.lsp.get_clients({ bufnr = 0, name = 'maze' }) > 0
end)
await('a closed file of the new collection is checked', function()
  return #vim.diagnostic.get(vim.fn.bufadd(collection .. '/closed.maze')) > 0
end)
equal({ #vim.lsp.get_clients({ name = 'maze' }), #vim.diagnostic.get(inner) }, { 1, 1 })

-- An author's own genre, in a file of genres.
local GENRE = {
  'genre pearls {',
  '  end start',
  '  mark white o ring',
  '  /// Go straight through a pearl {',
  '  each white: straight and any(c.turn for c in linked) or 1--1 == 0',
  '}',
}
local USER = {
  'maze monday {',
  '  use pearls',
  '  let plain = not white',
  '  regions {',
  '    SSX',
  '    SXX',
  '  }',
  '  grid {',
  '    .o.',
  '    ...',
  '  }',
  '}',
}
local book = vim.fn.tempname()
vim.fn.mkdir(book, 'p')
vim.fn.writefile({ 'genres = ["genres.maze"]' }, book .. '/maze.toml')
vim.fn.writefile(GENRE, book .. '/genres.maze')
vim.fn.writefile(USER, book .. '/monday.maze')
vim.cmd('hide edit ' .. vim.fn.fnameescape(book .. '/monday.maze'))
local user = vim.api.nvim_get_current_buf()
await('a puzzle of a listed genre is solved', is_solved)
equal({ syntax_at(2, 7), syntax_at(4, 3), syntax_at(5, 7) }, { 'mazeTitle', 'mazeKeyword', 'mazeLabel' })
press('gg<Ggg=G')
equal(lines(), USER)

local function ask(method, line, character)
  local params = { textDocument = { uri = vim.uri_from_bufnr(0) }, position = { line = line, character = character } }
  return client:request_sync('textDocument/' .. method, params, 20000).result
end
local about_cell = ask('hover', 8, 5).contents.value
equal({ about_cell:match('Go straight'), about_cell:match('`plain` is `%a+`') }, { 'Go straight', '`plain` is `false`' })
equal(vim.iter(ask('completion', 2, 18)):any(function(item)
  return item.label == 'white'
end), true)

vim.api.nvim_win_set_cursor(0, { 3, 19 })
vim.lsp.buf.definition()
await("a mark's definition opens in its own file", function()
  return vim.deep_equal(lines(), GENRE) and vim.api.nvim_win_get_cursor(0)[1] == 3
end)
local groups = {}
for _, place in ipairs({ { 1, 1 }, { 3, 8 }, { 3, 14 }, { 3, 16 }, { 4, 5 }, { 5, 8 }, { 5, 15 }, { 5, 24 }, { 5, 28 }, { 5, 60 } }) do
  table.insert(groups, syntax_at(unpack(place)):sub(5))
end
equal(groups, { 'Kind', 'MarkName', 'Mark', 'Look', 'Words', 'Name', 'Property', 'Connecting', 'Function', 'Operator' })

await('the file of genres is attached', function()
  return #vim.lsp.get_clients({ bufnr = 0, name = 'maze' }) > 0
end)
vim.lsp.buf.rename('pale')
await('a rename reaches the genre and its user', function()
  return lines()[5]:find('each pale:') and vim.api.nvim_buf_get_lines(user, 2, 3, true)[1] == '  let plain = not pale'
end)
press('gg<Ggg=G')
equal({ lines()[5]:sub(1, 6), lines()[6] }, { '  each', '}' })

vim.api.nvim_buf_set_lines(0, 4, 5, true, { '  each pale: strait' })
await('an unsaved mistake shows in the genre and on the `use` line', function()
  return vim.tbl_get(vim.diagnostic.get(0), 1, 'lnum') == 4 and vim.tbl_get(vim.diagnostic.get(user), 1, 'lnum') == 1
end)
