-- Starts `hlo lsp` for HLO files, in Neovim 0.7 or later. Copy it to ~/.config/nvim/plugin/.

vim.api.nvim_create_autocmd({ "BufRead", "BufNewFile" }, {
  pattern = { "*.hlo", "module_*_optimizations.txt" },
  command = "set filetype=hlo",
})

local client
vim.api.nvim_create_autocmd("FileType", {
  pattern = "hlo",
  callback = function(event)
    vim.bo.commentstring = "// %s"
    local config = { name = "hlo", cmd = { "hlo", "lsp" }, root_dir = vim.fn.getcwd() }
    if vim.lsp.start then -- From 0.8 on.
      vim.lsp.start(config)
    else
      client = client or vim.lsp.start_client(config)
      vim.lsp.buf_attach_client(event.buf, client)
    end
  end,
})
