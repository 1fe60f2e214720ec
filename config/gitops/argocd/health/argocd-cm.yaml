# Generated from health.lua by "make manifests".
apiVersion: v1
kind: ConfigMap
metadata:
  name: argocd-cm
data:
  resource.customizations.health.platform.kingpost.io_Platform: &health |
    -- The health of any Kingpost resource. Argo CD opens no string library, and this needs none.
    local function health(status, message)
      return {status = status, message = message}
    end

    if obj.metadata.deletionTimestamp ~= nil then
      return health("Progressing", "Being deleted")
    end

    local status = obj.status or {}
    local conditions = {}
    for _, condition in ipairs(status.conditions or {}) do
      conditions[condition.type] = condition
    end
    local function holds(name)
      return conditions[name] ~= nil and conditions[name].status == "True"
    end

    -- A verdict on an earlier spec says nothing about this one.
    local ready = conditions.Ready
    if ready == nil or status.observedGeneration ~= obj.metadata.generation then
      return health("Progressing", "Waiting for Kingpost to report on this spec")
    end

    if holds("Stalled") then
      return health("Degraded", ready.message)
    elseif holds("Paused") then
      return health("Suspended", conditions.Paused.message)
    elseif holds("Ready") then
      return health("Healthy", ready.message)
    elseif ready.reason == "Paused" then -- A Platform whose change waits for a paused object.
      return health("Suspended", ready.message)
    end
    return health("Progressing", ready.message)
  resource.customizations.health.vllm.ai_IntelligentPool: *health
  resource.customizations.health.vllm.ai_IntelligentRoute: *health
  resource.customizations.health.vllm.ai_SemanticRouter: *health
  resource.customizations.health.streaming.streamlinelabs.dev_StreamlineCluster: *health
  resource.customizations.health.streaming.streamlinelabs.dev_StreamlineTopic: *health
  resource.customizations.health.streaming.streamlinelabs.dev_StreamlineUser: *health
  resource.customizations.health.traefikofficer.io_UrlPerformance: *health
