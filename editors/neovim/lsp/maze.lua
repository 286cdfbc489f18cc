--- Neovim's own handler keeps the old hints until the reply comes. A redraw in between marks them as drawn, and
--- `solving…` then stays until the next edit. It also skips hidden buffers. Turning hints off and on has neither fault.
local function refresh_hints(_, _, context)
  local client = vim.lsp.get_client_by_id(context.client_id)
  for buffer in pairs(client and client.attached_buffers or {}) do
    if vim.lsp.inlay_hint.is_enabled({ bufnr = buffer }) then
      vim.lsp.inlay_hint.enable(false, { bufnr = buffer })
      vim.lsp.inlay_hint.enable(true, { bufnr = buffer })
    end
  end
  return vim.NIL
end

--- Tells the server where the cursor is, so that the preview follows it, and gives the buffer `:MazePreview`.
local function attach_preview(client, buffer)
  local function cursor()
    return vim.lsp.util.make_position_params(0, client.offset_encoding)
  end
  vim.api.nvim_create_autocmd({ 'BufEnter', 'CursorMoved', 'CursorMovedI' }, {
    group = vim.api.nvim_create_augroup('maze.cursor.' .. buffer, {}),
    buffer = buffer,
    callback = function()
      if not client:is_stopped() then
        client:notify('maze/cursor', cursor())
      end
    end,
  })
  vim.api.nvim_buf_create_user_command(buffer, 'MazePreview', function()
    client:exec_cmd({ title = 'Open the preview', command = 'maze.preview', arguments = { cursor() } })
  end, { desc = 'Show the puzzle at the cursor in a browser' })
end

--- The top of a buffer's collection: its repository, or else the outermost folder with a `maze.toml`.
local function collection_of(buffer)
  local name = vim.api.nvim_buf_get_name(buffer)
  local settings = vim.fs.find('maze.toml', { path = vim.fs.dirname(name), upward = true, limit = math.huge })
  return name ~= '' and (vim.fs.root(buffer, '.git') or vim.fs.dirname(settings[#settings])) or nil
end

--- Tells the server of a collection that is new to it.
local function add_collection(client, folder)
  local added = folder and { uri = vim.uri_from_fname(folder), name = folder }
  local folders = client.workspace_folders or {}
  if added and not vim.iter(folders):any(function(known)
    return known.uri == added.uri
  end) then
    client.workspace_folders = vim.list_extend(folders, { added })
    client:notify('workspace/didChangeWorkspaceFolders', { event = { added = { added }, removed = {} } })
  end
end

---@type vim.lsp.Config
return {
  cmd = { 'maze', 'lsp' },
  filetypes = { 'maze' },
  root_dir = function(buffer, start)
    start(collection_of(buffer))
  end,
  -- One server has every collection. Two would both report the files of one that lies within another.
  reuse_client = function(client, config)
    return client.name == config.name and not client:is_stopped()
  end,
  handlers = { ['workspace/inlayHint/refresh'] = refresh_hints },
  -- The server is quick enough for every keystroke.
  flags = { debounce_text_changes = 0 },
  on_attach = function(client, buffer)
    add_collection(client, collection_of(buffer))
    attach_preview(client, buffer)
    -- The hints carry the answers, and Neovim leaves hints off by default.
    vim.lsp.inlay_hint.enable(true, { bufnr = buffer })
  end,
}
