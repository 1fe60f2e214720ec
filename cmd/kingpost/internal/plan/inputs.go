package plan

import (
	"cmp"
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"kingpost.io/kingpost/cmd/kingpost/internal/validate"
	"kingpost.io/kingpost/pkg/dryrun"
	"kingpost.io/kingpost/pkg/manifest"
)

// Loader reads users' files.
type Loader struct {
	*Release
	// In is standard input.
	In io.Reader
	// Warnings hears of what is left out.
	Warnings io.Writer
	// Namespace is for the objects that name none.
	Namespace string
	// Namespaced is optional. It asks a cluster about another project's kind.
	Namespaced func(*unstructured.Unstructured) (bool, error)
}

// Load returns the objects in some files, as their author would have written them, once each has passed validation.
func (l Loader) Load(ctx context.Context, names []string) ([]manifest.Document, error) {
	return l.load(names, func(obj object) error { return l.validate(ctx, obj) })
}

// LoadNames is Load for objects of which only the names matter.
func (l Loader) LoadNames(names []string) ([]manifest.Document, error) {
	return l.load(names, func(object) error { return nil })
}

func (l Loader) load(names []string, validate func(object) error) (all []manifest.Document, err error) {
	seen := map[dryrun.Ref]manifest.Document{}
	take := func(d manifest.Document) error {
		if strings.HasPrefix(d.GetAPIVersion(), "kustomize.config.k8s.io/") || strings.HasPrefix(filepath.Base(d.Origin), "kustomization.y") || d.Object["sops"] != nil {
			fmt.Fprintf(l.Warnings, "warning: %s: left out, since only kustomize or sops can read it; pipe their output in\n", d.Origin)
			return nil
		}
		if err := l.identify(d.Unstructured); err != nil {
			return err
		}
		ref := dryrun.RefOf(d)
		l.clean(d.Unstructured)
		if err := validate(d.Unstructured); err != nil {
			return fmt.Errorf("%s: %w", ref, err)
		}
		encodeStrings(d.Unstructured)
		if first, twice := seen[ref]; !twice {
			seen[ref], all = d, append(all, d)
		} else if !equality.Semantic.DeepEqual(first.Object, d.Object) {
			return fmt.Errorf("%s: differs from the one in %s", ref, first.Origin)
		}
		return nil
	}
	for _, name := range names {
		if err := (manifest.Reader{In: l.In, Strict: true}).Each(name, take); err != nil {
			return nil, err
		}
	}
	return all, l.checkUnknownKinds(all)
}

// identify checks an object's kind and name, and settles its namespace.
func (l Loader) identify(obj object) error {
	for _, path := range []string{"apiVersion", "kind", "metadata.name", "metadata.namespace"} {
		value, _, _ := unstructured.NestedFieldNoCopy(obj.Object, strings.Split(path, ".")...)
		if text, isText := value.(string); value != nil && !isText {
			return fmt.Errorf("%s: must be of type string; put it in quotes", path)
		} else if text == "" && path != "metadata.namespace" {
			return fmt.Errorf("%s: is missing", path)
		}
	}
	version, err := schema.ParseGroupVersion(obj.GetAPIVersion())
	if err != nil {
		return fmt.Errorf("apiVersion: %w", err)
	}
	kind := version.WithKind(obj.GetKind())
	if err := l.checkKind(kind); err != nil {
		return err
	}
	namespaced := !slices.Contains([]string{"Namespace", "StorageClass", definitionKind, "ClusterRole", "ClusterRoleBinding"}, kind.Kind)
	if ours := l.kind(kind.GroupKind()); ours != nil {
		namespaced = ours.Namespaced
	} else if l.Namespaced != nil {
		if answer, err := l.Namespaced(obj); err == nil { // A kind that the cluster lacks is refused later.
			namespaced = answer
		}
	}
	if obj.SetNamespace(cmp.Or(obj.GetNamespace(), l.Namespace)); !namespaced {
		obj.SetNamespace("")
	}
	return nil
}

// clean drops what "kubectl get" adds. Another project's status stays, since a SemanticRouter reads some.
func (l Loader) clean(obj object) {
	forgetServer(obj)
	if l.kind(obj.GroupVersionKind().GroupKind()) != nil || obj.GetKind() == definitionKind {
		delete(obj.Object, "status")
	}
}

func (l Loader) validate(ctx context.Context, obj object) error {
	if err := dryrun.CheckSize(obj); err != nil {
		return err
	}
	if ours := l.kind(obj.GroupVersionKind().GroupKind()); ours != nil {
		stored := obj.DeepCopy()
		if err := ours.Admit(ctx, stored, nil); err != nil {
			return err
		}
		return dryrun.CheckSize(stored) // It has its defaults now.
	}
	if blank, err := l.Scheme.New(obj.GroupVersionKind()); err == nil {
		return validate.BuiltIn(obj, blank)
	} else if obj.GroupVersionKind().Group == "" {
		return errors.New("kind: Kubernetes has no such kind in " + obj.GetAPIVersion())
	}
	return nil
}

func isSecret(kind schema.GroupKind) bool { return kind == schema.GroupKind{Kind: "Secret"} }

// encodeStrings moves a Secret's stringData into its data, as the API server would.
func encodeStrings(obj object) {
	plain, _ := obj.Object["stringData"].(map[string]any)
	if !isSecret(obj.GroupVersionKind().GroupKind()) || plain == nil {
		return
	}
	data, _ := obj.Object["data"].(map[string]any)
	if data == nil {
		data = map[string]any{}
	}
	for key, value := range plain {
		text, _ := value.(string)
		data[key] = base64.StdEncoding.EncodeToString([]byte(text))
	}
	obj.Object["data"] = data
	delete(obj.Object, "stringData")
}
