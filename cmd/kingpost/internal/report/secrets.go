package report

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"kingpost.io/kingpost/apis/common"
	"kingpost.io/kingpost/cmd/kingpost/internal/redact"
)

// secret is all that a report says of a Secret.
type secret struct {
	Name    string            `json:"name"`
	Type    corev1.SecretType `json:"type"`
	Created metav1.Time       `json:"created"`
	Keys    []string          `json:"keys"`
}

// learnCredentials sets up the redactor with the credentials in the objects, and in each Secret that the user may list.
func (r *reporter) learnCredentials(ctx context.Context) {
	names := sets.New[string]()
	for _, obj := range r.objects {
		names.Insert(obj.GetName(), obj.GetNamespace())
	}
	r.redactor = redact.New(names)
	for _, obj := range r.objects {
		if obj.isResource {
			r.redactor.LearnObject(obj.Object)
		} else {
			r.redactor.LearnGenerated(obj.Object)
		}
	}
	err := r.readSecrets(ctx, "", r.namespaces)
	if err == nil {
		return
	}
	if !apierrors.IsForbidden(err) {
		r.summary.noteFailure("the Secrets of other namespaces, whose values could not be searched for", err)
	}
	r.unknownSecrets = sets.New[string]()
	for _, n := range r.namespaces {
		n.secrets = nil
		err := r.readSecrets(ctx, n.name, []*namespace{n})
		if err != nil {
			r.unknownSecrets.Insert(n.name)
			r.summary.noteFailure(objectsOf("Secret", n.name), err)
			r.summary.noteFailure("the logs and messages in "+n.name,
				errors.New("they are left out, because they may hold the values of Secrets that could not be read"))
		}
	}
}

// mayQuoteUnknownSecrets reports whether the messages in a namespace may hold values that the redactor has not learned.
// The objects without a namespace quote messages from every namespace.
func (r *reporter) mayQuoteUnknownSecrets(name string) bool {
	return r.unknownSecrets.Has(name) || name == "" && len(r.unknownSecrets) > 0
}

// readSecrets learns the Secrets of one namespace or of all, and notes those that are in the given namespaces.
func (r *reporter) readSecrets(ctx context.Context, scope string, namespaces []*namespace) error {
	byName := map[string]*namespace{}
	for _, n := range namespaces {
		byName[n.name] = n
	}
	return eachCore(ctx, r, "Secret", scope, func(s *corev1.Secret) {
		for key, value := range s.Data {
			if !r.isPublic(s, key) {
				r.redactor.LearnSecret(key, string(value))
			}
		}
		if n := byName[s.Namespace]; n != nil {
			n.secrets = append(n.secrets, secret{
				Name: s.Name, Type: s.Type, Created: s.CreationTimestamp, Keys: slices.Sorted(maps.Keys(s.Data)),
			})
		}
	})
}

// isPublic reports whether a key of a Secret is one into which Kingpost copies what its resources show anyway.
func (r *reporter) isPublic(s *corev1.Secret, key string) bool {
	ownerKind, _, _ := strings.Cut(s.Annotations[common.OwnerAnnotation], "/")
	for _, c := range r.Components {
		for _, public := range c.PublicSecretKeys[ownerKind] {
			if strings.HasSuffix("."+key, "."+public) {
				return true
			}
		}
	}
	return false
}
