-- Opens a file with np.lua's settings, prints its findings, applies the fix for one habit, and saves it:
--   nvim --clean --headless -l editors/neovim/check.lua FILE HABIT
local file, habit = arg[1], arg[2]

local function wait_for(what, condition)
  assert(vim.wait(180000, condition, 50), "gave up waiting for " .. what)
end

local function finding()
  return vim.iter(vim.diagnostic.get(0)):find(function(found)
    return found.code == habit
  end)
end

vim.cmd("filetype on")
dofile(vim.fs.joinpath(vim.fs.dirname(arg[0]), "np.lua"))
vim.cmd.edit(vim.fn.fnameescape(file))
wait_for("diagnostics", function()
  return #vim.diagnostic.get(0) > 0
end)
for _, found in ipairs(vim.diagnostic.get(0)) do
  io.write(("%d:%d: %s [%s]\n"):format(found.lnum + 1, found.col + 1, found.message, found.code))
end
assert(finding(), "the file shows no finding of " .. habit)

vim.api.nvim_win_set_cursor(0, { finding().lnum + 1, finding().col })
vim.lsp.buf.code_action({
  apply = true,
  filter = function(action)
    return action.isPreferred and action.diagnostics[1].code == habit
  end,
})
wait_for("the fix", function()
  return vim.bo.modified and not finding()
end)
vim.cmd.write()
