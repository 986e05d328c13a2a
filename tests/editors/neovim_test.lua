-- Drives `hlo lsp` through Neovim's own client, set up by editors/neovim/hlo.lua.

local MODULE = {
  "HloModule m",
  "sum {",
  "  a = f32[] parameter(0)",
  "  b = f32[] parameter(1)",
  "  ROOT c = f32[] add(a, b)",
  "}",
  "ENTRY main {",
  "  /* é😀 */ input = f32[8] parameter(0) // kept",
  "  zero = f32[] constant(0)",
  '  /* 😀 */ ROOT total = f32[] reduce(input, zero), dimensions={0}, to_apply=sum,'
    .. ' metadata={source_file="my model.py" source_line=2}',
  "}",
}

local function expect(actual, expected)
  assert(vim.deep_equal(actual, expected), vim.inspect(actual) .. " is not " .. vim.inspect(expected))
end

local function wait_for(what, condition)
  assert(vim.wait(20000, condition, 5), "waited in vain for " .. what)
end

local function line(number)
  return vim.fn.getline(number)
end

-- Where `word` starts on a line, as the cursor is given.
local function place_of(number, word)
  return { number, line(number):find(word, 1, true) - 1 }
end

local function go_to(number, word)
  vim.api.nvim_win_set_cursor(0, place_of(number, word))
end

local function wait_for_cursor(place)
  wait_for("the cursor", function()
    return vim.deep_equal(vim.api.nvim_win_get_cursor(0), place)
  end)
end

local function wait_for_errors(count)
  wait_for(count .. " errors", function()
    return #vim.diagnostic.get(0) == count
  end)
  return vim.diagnostic.get(0)
end

local function open(folder, line_end)
  local path = folder .. "/a é%" .. #line_end .. ".hlo"
  local file = assert(io.open(path, "wb"))
  file:write(table.concat(MODULE, line_end), line_end)
  file:close()
  vim.cmd("edit " .. vim.fn.fnameescape(path))
  wait_for("the server", function()
    return next(vim.lsp.buf_get_clients(0)) ~= nil
  end)
end

local function break_and_fix()
  vim.cmd("10s/(input/(inptu/")
  local diagnostic = wait_for_errors(1)[1]
  expect(diagnostic.code, "undefined-name")
  expect({ diagnostic.lnum + 1, diagnostic.col }, place_of(10, "inptu"))
  go_to(10, "inptu")
  vim.ui.select = function(actions, _, choose)
    choose(actions[1])
  end
  vim.lsp.buf.code_action()
  wait_for_errors(0)
  expect(line(10), MODULE[10])
end

local function jump()
  go_to(10, "input")
  vim.lsp.buf.definition()
  wait_for_cursor(place_of(8, "input"))
  go_to(10, "sum")
  vim.lsp.buf.definition()
  wait_for_cursor({ 2, 0 })
end

local function hover()
  go_to(10, "input")
  vim.lsp.buf.hover()
  wait_for("a hover", function()
    return #vim.api.nvim_list_wins() == 2
  end)
  local window = vim.api.nvim_list_wins()[2]
  local text = table.concat(vim.api.nvim_buf_get_lines(vim.api.nvim_win_get_buf(window), 0, -1, true), "\n")
  assert(text:find("size +32 B") and text:find("users +total"), text)
  vim.api.nvim_win_close(window, true)
end

local function rename()
  go_to(10, "input")
  vim.lsp.buf.rename("x")
  wait_for("the new name", function()
    return line(8) ~= MODULE[8]
  end)
  expect({ line(8), line(10) }, { (MODULE[8]:gsub("input", "x")), (MODULE[10]:gsub("input", "x")) })
end

local function format()
  vim.lsp.buf.formatting_sync({}, 20000)
  local text = table.concat(vim.fn.getline(1, "$"), "\n")
  assert(text:find("%x = f32[8]{0} parameter(0)  // kept\n", 1, true), text)
end

local function jump_to_python()
  vim.fn.search("metadata=")
  vim.lsp.buf.definition()
  wait_for("the Python file", function()
    return vim.fn.expand("%:t") == "my model.py"
  end)
  expect(line("."), "y = x.sum()")
end

local ok, message = xpcall(function()
  local folder = vim.fn.tempname()
  vim.fn.mkdir(folder)
  vim.fn.writefile({ "import jax", "y = x.sum()" }, folder .. "/my model.py")
  for _, line_end in ipairs({ "\n", "\r\n" }) do
    open(folder, line_end)
    for _, step in ipairs({ break_and_fix, jump, hover, rename, format, jump_to_python }) do
      step()
    end
  end
end, debug.traceback)
io.stderr:write(ok and "Neovim: ok\n" or message .. "\n")
vim.cmd(ok and "qall!" or "cquit!")
