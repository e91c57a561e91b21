-- For Neovim 0.11 or later. Copy this into your init.lua, or load it with `dofile`.
vim.lsp.config("np", {
  cmd = { "np-lsp" },
  filetypes = { "cpp" },
  root_markers = { "np.toml", ".git" },
  -- settings = { np = { author = "your name in the model" } },
  on_attach = function(client, buffer)
    local commands = { NpNormalForm = "np.showNormalForm", NpAttack = "np.attack", NpHide = "np.hide", NpTrain = "np.train" }
    for name, command in pairs(commands) do
      vim.api.nvim_buf_create_user_command(buffer, name, function()
        client:exec_cmd({ title = name, command = command, arguments = { vim.uri_from_bufnr(buffer) } })
      end, {})
    end
    if vim.lsp.codelens.enable then -- from 0.12
      vim.lsp.codelens.enable(true, { bufnr = buffer })
    end
  end,
})
vim.lsp.enable("np")
