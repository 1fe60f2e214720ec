package v1alpha1

// PodTemplateHashAnnotation is written by Kingpost on a router's Deployment. It holds the hash of the pod template as
// Kingpost rendered it, before the API server added defaults. Kingpost uses it to tell whether the template has changed
// again during a rollout.
const PodTemplateHashAnnotation = "kingpost.io/pods"

// RequiresKeyAnnotation is written by Kingpost on the pods of a router that has clients. The NetworkPolicy admits other
// namespaces only once every pod has it.
const RequiresKeyAnnotation = "kingpost.io/requires-key"

// ProxyLoginHashAnnotation is written by Kingpost on the pods of a router whose Envoy logs in to a proxy. It holds a
// salted hash of that login, so that a new password replaces the pods.
const ProxyLoginHashAnnotation = "kingpost.io/proxy-login"
