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

local function ask_preview(message)
  local client = vim.lsp.get_clients({ bufnr = 0, name = 'maze' })[1]
  return client:request_sync('maze/preview', message, 20000).result
end

local view = ask_preview({ ask = 'view', after = 0, look = 'puzzle' }).view
local wall = { gesture = 'paint', cells = { { 2, 0 } }, cell = 'wall', value = '' }
-- An undo takes back all that was done since the last break.
vim.cmd('let &undolevels = &undolevels')
equal(ask_preview({ ask = 'act', subject = view.subject, action = { action = 'edit', gesture = wall } }), {})
equal(lines()[6], '    X..D')
press('u')
equal(lines(), PUZZLE)
