if vim.g.loaded_maze then
  return
end
vim.g.loaded_maze = true

if vim.lsp.enable then
  vim.lsp.enable('maze')
end

--- Why no server will start. Neovim itself would say so only in its log.
local function obstacle()
  if not vim.lsp.enable then
    return 'the language server needs Neovim 0.11 or later'
  end
  local command = vim.lsp.config.maze.cmd
  if type(command) == 'table' and vim.fn.executable(command[1]) == 0 then
    return ('cannot run `%s`. Install it with `cargo install --locked --path .` in a clone of mazewatch, '):format(
      command[1]
    ) .. "or give its path: vim.lsp.config('maze', { cmd = { '/path/to/maze', 'lsp' } })"
  end
end

vim.api.nvim_create_autocmd('FileType', {
  group = vim.api.nvim_create_augroup('maze', {}),
  pattern = 'maze',
  once = true,
  callback = vim.schedule_wrap(function()
    local reason = obstacle()
    if reason then
      vim.notify('mazewatch: ' .. reason, vim.log.levels.WARN)
    end
  end),
})
