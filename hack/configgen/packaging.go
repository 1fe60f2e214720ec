package main

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"strings"

	olm "github.com/operator-framework/api/pkg/operators/v1alpha1"
	yamlv3 "go.yaml.in/yaml/v3"
	rbacv1 "k8s.io/api/rbac/v1"
	kustomize "sigs.k8s.io/kustomize/api/types"
	"sigs.k8s.io/yaml"
)

// packaging is the file packaging.yaml in a component's folder. It holds what the install needs to know about the
// component and cannot derive from its Go code. Summary, Description and ControllerRules are required.
type packaging struct {
	// Summary names the component in OLM's one-line description of Kingpost, such as "an LLM router".
	Summary string `yaml:"summary"`
	// Description says, in OLM's table of components, what a user gets for creating the component's resources.
	Description string `yaml:"description"`
	// Keywords help users to find Kingpost in OLM's catalog.
	Keywords []string `yaml:"keywords"`

	// ControllerRules are the cluster-wide rights of the component's controller. The rights for its lease are added.
	ControllerRules *yamlList[rbacv1.PolicyRule] `yaml:"controllerRules"`
	// ClusterRoles are further roles, which the install ships but does not bind.
	ClusterRoles []clusterRole `yaml:"clusterRoles"`
	// ManagerRules are the cluster-wide rights that the manager needs to run the descriptor's Extend function, and to
	// apply the objects that it returns.
	ManagerRules *yamlList[rbacv1.PolicyRule] `yaml:"managerRules"`
	// UninstallRules are the cluster-wide rights that the chart's uninstall hook needs to delete those objects.
	UninstallRules *yamlList[rbacv1.PolicyRule] `yaml:"uninstallRules"`

	// Patches are kustomize patches on the objects in manifests/controller, such as one that adds a port.
	Patches *yamlList[kustomize.Patch] `yaml:"patches"`
	// ConsoleFields describe the component's own settings in the Platform, for the form in OpenShift's console. They
	// are written like the entries of config/olm/descriptors.yaml.
	ConsoleFields *yamlList[olm.SpecDescriptor] `yaml:"consoleFields"`
}

type clusterRole struct {
	Name  string                       `yaml:"name"`
	Rules *yamlList[rbacv1.PolicyRule] `yaml:"rules"`
}

func readPackaging(checkout fs.FS, path string) (packaging, error) {
	content, err := fs.ReadFile(checkout, path)
	if err != nil {
		return packaging{}, err
	}
	decoder := yamlv3.NewDecoder(bytes.NewReader(content))
	decoder.KnownFields(true)
	var p packaging
	if err := decoder.Decode(&p); err != nil {
		return packaging{}, fmt.Errorf("%s: %w", path, err)
	}
	if err := p.validate(); err != nil {
		return packaging{}, fmt.Errorf("%s: %w", path, err)
	}
	return p, nil
}

func (p packaging) validate() error {
	if p.Summary == "" || p.Description == "" || p.ControllerRules == nil {
		return errors.New("summary, description and controllerRules are required")
	}
	for _, role := range p.ClusterRoles {
		if role.Name == "" || role.Rules == nil {
			return errors.New("clusterRoles: each role needs a name and rules")
		}
	}
	return nil
}

// yamlList is a list of T that is kept as text, so that its order and its comments reach the generated file.
type yamlList[T any] struct {
	text string
}

// UnmarshalYAML refuses an empty list, and an item with a field that T lacks.
func (l *yamlList[T]) UnmarshalYAML(node *yamlv3.Node) error {
	var text bytes.Buffer
	encoder := yamlv3.NewEncoder(&text)
	encoder.SetIndent(2)
	node.Style = 0 // A template puts the items among others, so each needs its own dash.
	if err := errors.Join(encoder.Encode(node), encoder.Close()); err != nil {
		return err
	}
	var items []T
	if err := yaml.UnmarshalStrict(text.Bytes(), &items); err != nil {
		return fmt.Errorf("the list at line %d: %w", node.Line, err)
	}
	if len(items) == 0 {
		return fmt.Errorf("the list at line %d is empty: leave its key out", node.Line)
	}
	l.text = strings.TrimSpace(text.String())
	return nil
}

// Indented returns the items as they are written below a top-level key.
func (l *yamlList[T]) Indented() string {
	return "  " + strings.ReplaceAll(l.text, "\n", "\n  ")
}
