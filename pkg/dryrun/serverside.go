package dryrun

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"kingpost.io/kingpost/apis/common"
	"kingpost.io/kingpost/pkg/conditions"
)

// CanDryRun reports whether the API server's answer to a dry run of obj would be right. It would be wrong if the
// preview has created obj's namespace, or has created or changed obj's CRD, since the API server has seen neither.
// There is no answer if the caller may not make a controller's write.
func (c *Cluster) CanDryRun(obj *unstructured.Unstructured) bool {
	if c.source.offline || c.isUnwritable(obj) {
		return false
	}
	crd := c.plannedCRD(obj.GroupVersionKind().GroupKind())
	if crd != nil && (crd.before == nil || !sameSpec(crd.before, crd.after)) {
		return false
	}
	namespaceName := client.ObjectKey{Name: obj.GetNamespace()}
	namespace := c.planned[Ref{GroupKind: namespaceKind.GroupKind(), ObjectKey: namespaceName}]
	return namespace == nil || namespace.before != nil
}

func sameSpec(a, b object) bool {
	return equality.Semantic.DeepEqual(a.Object["spec"], b.Object["spec"])
}

// The API server gives these causes no status reason of their own, so only its messages tell them apart.
var (
	// callerLacksPermission matches a refusal of the caller. A controller's own account would not be refused.
	callerLacksPermission = regexp.MustCompile(`User ".*" cannot \w+ resource` +
		`|attempting to grant RBAC permissions|cannot set (an ownerRef|blockOwnerDeletion)`)
	// missingObjectName matches the name of an object whose absence is the cause of a refusal.
	missingObjectName = regexp.MustCompile(`"([^"]+)" not found|with name (\S+) was found`)
	// appliedObjectIsInvalid matches an internal error that the applied object has caused.
	appliedObjectIsInvalid = regexp.MustCompile(`failed to create typed patch object`)
)

// sendDryRun calls send, which makes a dry run of a write to obj, and returns the API server's refusal, if any. An
// error that says nothing about obj fails the whole preview. stored is obj as the cluster has it, or nil.
func (c *Cluster) sendDryRun(obj, stored object, send func() error) error {
	// These are read first, because send overwrites obj with the reply.
	ref := RefOf(obj)
	secrets := append(secretsIn(obj), secretsIn(stored)...)
	err := send()
	if err == nil {
		return nil
	}
	message := err.Error()
	status, answered := errors.AsType[*apierrors.StatusError](err)
	if answered {
		secrets.hideInStatus(&status.ErrStatus) // An admission policy may quote the value that it refuses.
	}
	switch {
	case callerLacksPermission.MatchString(message):
		return c.permissionError(ref, err)
	case apierrors.IsConflict(err):
		return c.fail(fmt.Errorf("%s changed meanwhile; try again", ref))
	case !answered || isServerFailure(err, message):
		return c.fail(fmt.Errorf("dry run of %s: %w", ref, err))
	}
	if needed := c.plannedDependency(ref.Namespace, message); needed != nil {
		c.AddFinding(obj, conditions.Ready(common.ReasonUnchecked,
			"no dry run could check it, since %s does not exist yet", needed))
		return nil
	}
	return err
}

// isServerFailure reports whether the API server failed to check a write at all.
func isServerFailure(err error, message string) bool {
	return apierrors.IsUnauthorized(err) ||
		apierrors.IsTooManyRequests(err) ||
		apierrors.IsTimeout(err) ||
		apierrors.IsServiceUnavailable(err) ||
		apierrors.IsInternalError(err) && !appliedObjectIsInvalid.MatchString(message)
}

// plannedDependency returns the object that a refusal calls missing, if the preview has created that object in the
// namespace or cluster-wide. Otherwise it returns nil.
func (c *Cluster) plannedDependency(namespace, refusal string) *Ref {
	for _, match := range missingObjectName.FindAllStringSubmatch(refusal, -1) {
		name := match[1] + match[2] // One of the two groups is empty.
		for _, key := range []client.ObjectKey{{Namespace: namespace, Name: name}, {Name: name}} {
			for _, kind := range c.createdKinds[key] {
				ref := Ref{GroupKind: kind, ObjectKey: key}
				namesKind := strings.Contains(strings.ToLower(refusal), strings.ToLower(kind.Kind))
				if namesKind && c.planned[ref].after != nil {
					return &ref
				}
			}
		}
	}
	return nil
}
