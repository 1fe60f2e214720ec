-- Adds one pod's counts to those of a client, decides on the pod's waiting requests, and returns the counts.
-- KEYS[1] is the client's key, and ARGV[1] is a call as JSON. script.go describes the call and reads the answer.
-- The only write is the SET at the end, so a server that is full or read-only refuses the whole call.

local second, minute, day = 1000, 60000, 86400000
-- A silent pod is remembered for this long, so that its last call can still be taken back.
local podMemory = 15 * minute

local call = cjson.decode(ARGV[1])
local time = redis.call('TIME')
local now = time[1] * second + math.floor(time[2] / 1000)

local stored = redis.call('GET', KEYS[1])
local state = stored and cjson.decode(stored) or {today = {}, minute = {}, pods = {}}
local today = state.today
if today.day ~= math.floor(now / day) then
  today = {day = math.floor(now / day), requests = 0, tokens = 0}
end

-- Each bucket is a list of the time of its latest use, its requests and its tokens. They are indexed by their second.
local buckets = {}
local lastMinute = {requests = 0, tokens = 0}

local function addToMinute(at, requests, tokens)
  at = math.min(at, now)
  if at + minute <= now then return end
  local index = math.floor(at / second)
  local bucket = buckets[index] or {at, 0, 0}
  requests, tokens = math.max(requests, -bucket[2]), math.max(tokens, -bucket[3])
  bucket[1], bucket[2], bucket[3] = math.max(bucket[1], at), bucket[2] + requests, bucket[3] + tokens
  buckets[index] = bucket
  lastMinute.requests, lastMinute.tokens = lastMinute.requests + requests, lastMinute.tokens + tokens
end

-- Adds a pod's counts, or takes them back if the sign is -1.
local function add(counts, sign)
  for _, bucket in ipairs(counts.minute) do
    bucket.at = math.min(bucket.at, now)
    addToMinute(bucket.at, sign * bucket.requests, sign * bucket.tokens)
  end
  if counts.today.day == today.day then
    today.requests = today.requests + sign * counts.today.requests
    today.tokens = today.tokens + sign * counts.today.tokens
  end
end

for _, bucket in ipairs(state.minute) do addToMinute(bucket[1], bucket[2], bucket[3]) end

-- If the pod never got the answer to its previous call, this call holds all of that one again.
local previous = state.pods[call.pod]
if previous and previous.sequence >= call.sequence then
  return redis.error_reply('ERR a later call of this pod has replaced this one')
elseif previous and previous.sequence > call.confirmed then
  add(previous.added, -1)
end

-- A day's counts only grow. If the pod has seen higher ones, the server has lost them.
if call.seen.day == today.day then
  today.requests = math.max(today.requests, call.seen.requests)
  today.tokens = math.max(today.tokens, call.seen.tokens)
end

local added = call.unsent
added.minute = added.minute or {}
add(added, 1)

local reservedByOthers = 0
for name, pod in pairs(state.pods) do
  if pod.at + podMemory <= now then
    state.pods[name] = nil
  elseif name ~= call.pod and now < pod.at + call.lease then
    reservedByOthers = reservedByOthers + pod.reserved
  end
end

-- This is the rule of the function check in limit.go, which then says why a request was refused.
local function below(used, limit) return not limit or used < limit end
local admitted, reserved, limits = 0, call.reserved, call.limits
for _, estimate in ipairs(call.estimates or {}) do
  if not (below(lastMinute.requests + admitted, limits.requestsPerMinute)
    and below(today.requests + admitted, limits.requestsPerDay)
    and below(lastMinute.tokens + reservedByOthers + reserved, limits.tokensPerMinute)
    and below(today.tokens + reservedByOthers + reserved, limits.tokensPerDay)) then
    break
  end
  admitted, reserved = admitted + 1, reserved + estimate
end
if admitted > 0 then
  addToMinute(now, admitted, 0)
  today.requests = today.requests + admitted
  table.insert(added.minute, {at = now, requests = admitted, tokens = 0})
  if added.today.day ~= today.day then added.today = {day = today.day, requests = 0, tokens = 0} end
  added.today.requests = added.today.requests + admitted
end

local answer = {now, admitted, reservedByOthers, today.requests, today.tokens}
state.today, state.minute = today, {}
for index = math.floor((now - minute) / second), math.floor(now / second) do
  local bucket = buckets[index]
  if bucket then
    table.insert(state.minute, bucket)
    for _, number in ipairs(bucket) do table.insert(answer, number) end
  end
end
state.pods[call.pod] = {sequence = call.sequence, at = now, reserved = reserved, added = added}
redis.call('SET', KEYS[1], cjson.encode(state), 'PX', day - now % day + podMemory)
return answer
