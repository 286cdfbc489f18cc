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

---@type vim.lsp.Config
return {
  cmd = { 'maze', 'lsp' },
  filetypes = { 'maze' },
  root_markers = { 'maze.toml', '.git' },
  handlers = { ['workspace/inlayHint/refresh'] = refresh_hints },
  -- The server is quick enough for every keystroke.
  flags = { debounce_text_changes = 0 },
  on_attach = function(client, buffer)
    attach_preview(client, buffer)
    -- The hints carry the answers, and Neovim leaves hints off by default.
    vim.lsp.inlay_hint.enable(true, { bufnr = buffer })
  end,
}
