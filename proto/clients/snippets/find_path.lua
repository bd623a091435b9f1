-- Uploads a map and finds a path, with LuaSocket and lua-cjson.
local http, ltn12, json = require("socket.http"), require("ltn12"), require("cjson")

local server = os.getenv("GRIDPATH_URL") or "http://127.0.0.1:8080"
local token = os.getenv("GRIDPATH_TOKEN")
http.TIMEOUT = 15

local function call(method, path, body)
  local text, chunks = json.encode(body), {}
  local _, status = assert(http.request({
    method = method,
    url = server .. "/v1/grids/" .. path,
    headers = { ["content-length"] = #text, authorization = token and "Bearer " .. token },
    source = ltn12.source.string(text),
    sink = ltn12.sink.table(chunks),
  }))
  local answer = json.decode(table.concat(chunks))
  if status >= 400 then error(answer.code .. ": " .. answer.detail) end
  return answer
end

call("PUT", "yard", { rows = { "..#..", "..#..", "....." } })
-- Cells count from 0, though Lua's tables count from 1.
local route = call("POST", "yard/path", { start = { 0, 0 }, goal = { 4, 0 } })
print(("%s %g %d"):format(route.status, route.cost, #route.waypoints)) -- found 8 9
