-- A user's session on each program in neovim.rs.

local function wait_for(what, condition)
  assert(vim.wait(30000, condition, 10), "no " .. what)
end

local function in_cminus()
  assert(vim.bo.filetype == "cminus", "wrong file type: " .. vim.bo.filetype)
  assert(vim.fn.synIDattr(vim.fn.synID(2, 1, true), "name") == "cType", "no colours")

  wait_for("diagnostic", function() return #vim.diagnostic.get(0) > 0 end)
  local typo = vim.diagnostic.get(0)[1]
  assert(typo.code == "undeclared-name" and typo.lnum == 2 and typo.col == 15, vim.inspect(typo))

  vim.api.nvim_buf_set_text(0, 2, 18, 2, 18, { "a" })
  wait_for("clean file", function() return #vim.diagnostic.get(0) == 0 end)

  vim.api.nvim_win_set_cursor(0, { 3, 15 })
  vim.cmd("normal gd")
  wait_for("jump", function() return vim.deep_equal(vim.api.nvim_win_get_cursor(0), { 1, 15 }) end)

  vim.lsp.buf.rename("sum")
  wait_for("rename", function() return vim.fn.search("total", "nw") == 0 end)
  vim.cmd("write")
end

-- A rename in `a.c` while its header, which Neovim takes for C++, has changes that are not saved.
local function in_c()
  local source = vim.api.nvim_get_current_buf()
  vim.cmd("hide edit " .. vim.fn.expand("%:r") .. ".h")
  vim.api.nvim_buf_set_lines(0, 0, 0, true, { "int early = nope;" })
  wait_for("diagnostic in the header", function() return #vim.diagnostic.get(0) > 0 end)

  vim.cmd("hide buffer " .. source)
  vim.fn.search("area")
  vim.lsp.buf.rename("size")
  wait_for("rename", function() return vim.fn.search("area", "nw") == 0 end)
  vim.cmd("wall")
end

local passed, problem = xpcall(vim.bo.filetype == "c" and in_c or in_cminus, debug.traceback)
if not passed then
  io.stderr:write(problem, "\n")
  vim.cmd("cquit 1")
end
vim.cmd("qall!")
