package main

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/operator-framework/api/pkg/manifests"
	olm "github.com/operator-framework/api/pkg/operators/v1alpha1"
	"github.com/operator-framework/api/pkg/validation"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	apivalidation "k8s.io/apimachinery/pkg/api/validation"

	"kingpost.io/kingpost/components"
)

// validate runs all of operator-framework's validators for a bundle, except the deprecated ones and the one that pulls images.
func validate(t *testing.T, root string) (errors, warnings []string) {
	bundle, err := manifests.GetBundleFromDir(filepath.Join(root, "bundle"))
	require.NoError(t, err)
	validators := validation.DefaultBundleValidators.WithValidators(
		validation.OperatorHubV2Validator, validation.StandardCapabilitiesValidator, validation.StandardCategoriesValidator,
		validation.ObjectValidator, validation.GoodPracticesValidator, validation.AlphaDeprecatedAPIsValidator,
	)
	objects := append(bundle.ObjectsToValidate(), map[string]string{"k8s-version": "1.34"})
	for _, result := range validators.Validate(objects...) {
		for _, fault := range result.Errors {
			errors = append(errors, fault.Error())
		}
		for _, fault := range result.Warnings {
			warnings = append(warnings, fault.Error())
		}
	}
	return errors, warnings
}

// expectedWarnings returns a piece of each warning that follows from the design.
func expectedWarnings() []string {
	warnings := []string{
		// The manager applies the operand CRDs, so that uninstalling cannot delete them.
		"CSV contains permissions to create CRD",
		// A controller with several pods gets a PodDisruptionBudget.
		"RBAC includes permission to create/update poddisruptionbudgets",
	}
	// Users do not create the internal kinds, so those have no example.
	for _, c := range components.All() {
		warnings = append(warnings, "Kind="+reflect.TypeOf(c.New()).Elem().Name()+": provided API should have an example annotation")
	}
	return warnings
}

func expectValid(t *testing.T, root string) {
	errors, warnings := validate(t, root)
	expected := expectedWarnings()
	assert.Empty(t, errors)
	for i, warning := range warnings {
		if at := slices.IndexFunc(expected, func(words string) bool { return strings.Contains(warning, words) }); at >= 0 {
			warnings[i] = expected[at]
		}
	}
	assert.ElementsMatch(t, expected, warnings)
}

func TestTheValidatorsGiveOnlyTheExpectedWarnings(t *testing.T) { expectValid(t, checkout) }

func TestBothOLMsCanInstallItAnywhereAndWidenNoRight(t *testing.T) {
	spec := mustRead[olm.ClusterServiceVersion](t, checkout, csvFile).Spec
	for _, mode := range spec.InstallModes {
		assert.Equal(t, mode.Type == olm.InstallModeTypeAllNamespaces, mode.Supported, mode.Type)
	}
	assert.Empty(t, spec.CustomResourceDefinitions.Required, "OLM v1 resolves no dependency")
	assert.Empty(t, spec.InstallStrategy.StrategySpec.Permissions, "these would go to the whole cluster")
	assert.Len(t, spec.InstallStrategy.StrategySpec.DeploymentSpecs, 1, "a component's ill health would fail the CSV")
	assert.FileExists(t, filepath.Join(checkout, manifestsFolder, "kingpost-log-reader.clusterrole.yaml"), "the manager binds it by name")

	bundle, err := manifests.GetBundleFromDir(filepath.Join(checkout, "bundle"))
	require.NoError(t, err)
	for _, obj := range bundle.Objects {
		if obj.GetKind() != olm.ClusterServiceVersionKind {
			assert.NotContains(t, fmt.Sprint(obj.Object), "kingpost-system", "OLM would leave that in %s %s", obj.GetKind(), obj.GetName())
		}
	}
}

// A client-side apply, which is kubectl's and Argo CD's default, keeps the object as JSON in an annotation.
func TestEveryCRDFitsInAnAnnotation(t *testing.T) {
	bundled, err := filepath.Glob(filepath.Join(checkout, manifestsFolder, "*.customresourcedefinition.yaml"))
	require.NoError(t, err)
	operands, err := filepath.Glob(filepath.Join(checkout, "manifests/*/*_*.yaml"))
	require.NoError(t, err)
	require.True(t, len(bundled) > 0 && len(operands) > 0)
	for _, file := range append(bundled, operands...) {
		encoded, err := json.Marshal(mustRead[apiextensionsv1.CustomResourceDefinition](t, "", file))
		require.NoError(t, err)
		t.Log(filepath.Base(file), len(encoded))
		assert.Less(t, len(encoded), apivalidation.TotalAnnotationSizeLimitB*9/10, "%s leaves too little room for other annotations", file)
	}
}
