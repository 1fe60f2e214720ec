package health

// The reasons that Kubernetes' own components give, each named for its source.
const (
	// In a Deployment's condition Progressing.
	deploymentDeadlineExceeded = "ProgressDeadlineExceeded"

	// In a container's status.
	kubeletErrImagePull               = "ErrImagePull"
	kubeletImagePullBackOff           = "ImagePullBackOff"
	kubeletErrImageNeverPull          = "ErrImageNeverPull"
	kubeletInvalidImageName           = "InvalidImageName"
	kubeletCreateContainerConfigError = "CreateContainerConfigError"
	kubeletCreateContainerError       = "CreateContainerError"
	kubeletOOMKilled                  = "OOMKilled"

	// In Warning Events.
	statefulSetFailedCreate       = "FailedCreate"
	provisionerFailed             = "ProvisioningFailed"
	attacherFailedAttachVolume    = "FailedAttachVolume"
	kubeletFailedMount            = "FailedMount"
	kubeletFailedCreatePodSandBox = "FailedCreatePodSandBox"
	kubeletFailed                 = "Failed"
	kubeletUnhealthy              = "Unhealthy"
)

// The annotations that Kubernetes puts on a PersistentVolumeClaim.
const (
	selectedNodeAnnotation = "volume.kubernetes.io/selected-node"
	provisionerAnnotation  = "volume.kubernetes.io/storage-provisioner"
)
