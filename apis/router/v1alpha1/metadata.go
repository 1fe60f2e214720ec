package v1alpha1

// PodTemplateHashAnnotation is written by Kingpost on a router's Deployment. It holds the hash of the pod template as
// Kingpost rendered it, before the API server added defaults. Kingpost uses it to tell whether the template has changed
// again during a rollout.
const PodTemplateHashAnnotation = "kingpost.io/pods"
