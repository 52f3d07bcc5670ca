-- C-Minus, SysY, C-- and PL/0 with sema, for Neovim 0.7 and later. Copy this file to ~/.config/nvim/plugin/.
-- To have it serve C too, set `vim.g.sema_c = true` in init.lua.

local group = vim.api.nvim_create_augroup("sema", {})
local client_id

local function on_attach(_, buffer)
  vim.bo[buffer].omnifunc = "v:lua.vim.lsp.omnifunc"
  -- Apart from `gd`, these are the keys that Neovim 0.11 has by default.
  local keys = { gd = "definition", K = "hover", grr = "references", grn = "rename", gra = "code_action" }
  for key, action in pairs(keys) do
    vim.keymap.set("n", key, function() vim.lsp.buf[action]() end, { buffer = buffer, desc = action })
  end
end

local function attach(buffer)
  if vim.fn.executable("sema") == 0 then
    return vim.notify("sema is not on the PATH, so this file is not checked", vim.log.levels.WARN)
  end
  local config = { name = "sema", cmd = { "sema", "lsp" }, root_dir = vim.fn.getcwd(), on_attach = on_attach }
  if vim.lsp.start then
    return vim.lsp.start(config, { bufnr = buffer })
  end
  -- Neovim 0.7 does not reuse a client by itself.
  if not (client_id and vim.lsp.get_client_by_id(client_id)) then
    client_id = vim.lsp.start_client(config)
  end
  vim.lsp.buf_attach_client(buffer, client_id)
end

-- Neovim takes `.cm` for Voscm, and 0.7 ignores `vim.filetype.add` by default.
vim.api.nvim_create_autocmd({ "BufRead", "BufNewFile" }, {
  group = group,
  pattern = { "*.[cC][mM]", "*.[cC]-", "*.[cC][mM][iI][nN][uU][sS]" },
  command = "setlocal filetype=cminus",
})

vim.api.nvim_create_autocmd({ "BufRead", "BufNewFile" }, {
  group = group,
  pattern = "*.[sS][yY]",
  command = "setlocal filetype=sysy",
})

-- Neovim takes `.cmm` for Trace32.
vim.api.nvim_create_autocmd({ "BufRead", "BufNewFile" }, {
  group = group,
  pattern = "*.[cC][mM][mM]",
  command = "setlocal filetype=cmm",
})

local c_family = { "cminus", "sysy", "cmm" }

vim.api.nvim_create_autocmd("FileType", {
  group = group,
  pattern = c_family,
  callback = function()
    vim.bo.commentstring = "/* %s */"
    vim.bo.cindent = true
    attach(vim.api.nvim_get_current_buf())
  end,
})

vim.api.nvim_create_autocmd({ "BufRead", "BufNewFile" }, {
  group = group,
  pattern = { "*.[pP][lL]0", "*.[pP]0" },
  command = "setlocal filetype=pl0",
})

vim.api.nvim_create_autocmd("FileType", {
  group = group,
  pattern = "pl0",
  callback = function()
    vim.bo.commentstring = "{ %s }"
    attach(vim.api.nvim_get_current_buf())
  end,
})

vim.api.nvim_create_autocmd("FileType", {
  group = group,
  pattern = { "c", "cpp" },
  callback = function()
    -- Neovim takes `.h` for C++.
    local is_c = vim.bo.filetype == "c" or vim.fn.expand("%:e") == "h"
    -- Vimscript has 0 for false.
    if is_c and vim.g.sema_c and vim.g.sema_c ~= 0 then
      attach(vim.api.nvim_get_current_buf())
    end
  end,
})

vim.api.nvim_create_autocmd("Syntax", { group = group, pattern = c_family, command = "runtime! syntax/c.vim" })

vim.api.nvim_create_autocmd("Syntax", {
  group = group,
  pattern = "pl0",
  callback = function()
    vim.cmd([[
      syntax case ignore
      syntax keyword Keyword program const var procedure begin end if then else while do call odd read write mod
      syntax keyword Keyword for to downto repeat until skip
      syntax match Number /\<\d\+/
      syntax match Comment "//.*"
      syntax region Comment start="{" end="}"
      syntax region Comment start="(\*" end="\*)"
      syntax region Comment start="/\*" end="\*/"
    ]])
  end,
})
