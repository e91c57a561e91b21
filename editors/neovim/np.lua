-- For Neovim 0.11 or later. Copy this into your init.lua, or load it with `dofile`.
local commands = {
  NpExplain = "np.explain",
  NpCompare = "np.compare",
  NpStopComparing = "np.stopComparing",
  NpTrain = "np.train",
  NpFixAll = "np.fixAll",
  NpHide = "np.hide",
  NpAttack = "np.attack",
  NpNormalForm = "np.showNormalForm",
  NpTurnOff = "np.turnOff",
  NpTurnOn = "np.turnOn",
  NpToggleLens = "np.toggleLens",
  NpToggleFindings = "np.toggleFindings",
  NpStopIgnoring = "np.stopIgnoring",
}

-- The protocol has no way to ask for a folder.
local function compare(command, context)
  vim.ui.input({ prompt = "A folder of your other code: ", completion = "dir" }, function(folder)
    if folder and folder ~= "" then
      local arguments = { command.arguments[1], { mine = vim.fn.fnamemodify(folder, ":p") } }
      local client = vim.lsp.get_client_by_id(context.client_id)
      client:request("workspace/executeCommand", { command = command.command, arguments = arguments })
    end
  end)
end

-- On the page that explains the exposure, Enter follows the link on the cursor's line.
local function follow_link()
  local uri, line = vim.api.nvim_get_current_line():match("%]%((%S+)#L(%d+)%)")
  if uri then
    local start = { line = tonumber(line) - 1, character = 0 }
    vim.lsp.util.show_document({ uri = uri, range = { start = start, ["end"] = start } }, "utf-8", { reuse_win = true })
  end
end

vim.api.nvim_create_autocmd("BufRead", {
  pattern = "*/np-lsp-*/*.exposure.md",
  callback = function(event)
    vim.keymap.set("n", "<CR>", follow_link, { buffer = event.buf })
  end,
})
vim.filetype.add({ extension = { cp = "cpp", tcc = "cpp", tpp = "cpp", txx = "cpp", ["h++"] = "cpp" } })
vim.lsp.config("np", {
  cmd = { "np-lsp" },
  filetypes = { "c", "cpp" },
  root_markers = { "np.toml", ".git" },
  -- settings = { np = { author = "your name in the model" } },
  commands = { ["np.compare"] = compare },
  on_attach = function(client, buffer)
    for name, command in pairs(commands) do
      vim.api.nvim_buf_create_user_command(buffer, name, function()
        client:exec_cmd({ title = name, command = command, arguments = { vim.uri_from_bufnr(buffer) } })
      end, {})
    end
    if vim.lsp.codelens.enable then -- from 0.12
      vim.lsp.codelens.enable(true, { bufnr = buffer })
    else
      vim.api.nvim_create_autocmd({ "BufEnter", "CursorHold", "InsertLeave" }, {
        buffer = buffer,
        callback = function()
          vim.lsp.codelens.refresh({ bufnr = buffer })
        end,
      })
    end
  end,
})
vim.lsp.enable("np")
