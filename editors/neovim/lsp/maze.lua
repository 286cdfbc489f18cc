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

---@type vim.lsp.Config
return {
  cmd = { 'maze', 'lsp' },
  filetypes = { 'maze' },
  root_markers = { 'maze.toml', '.git' },
  handlers = { ['workspace/inlayHint/refresh'] = refresh_hints },
  -- The hints carry the answers, and Neovim leaves hints off by default.
  on_attach = function(_, buffer)
    vim.lsp.inlay_hint.enable(true, { bufnr = buffer })
  end,
}
