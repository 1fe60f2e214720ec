package main

import (
	"encoding/base64"
	"encoding/json"
	"encoding/xml"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	olm "github.com/operator-framework/api/pkg/operators/v1alpha1"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"kingpost.io/kingpost/components"
	componentcontroller "kingpost.io/kingpost/controllers/component"
	"kingpost.io/kingpost/pkg/optionalapi"
)

func mustRead[T any](t *testing.T, root, path string) *T {
	t.Helper()
	value, err := readYAML[T](root, path)
	require.NoError(t, err)
	return value
}

// schemaAt follows a descriptor's path, and returns nil if it leads nowhere.
func schemaAt(schema apiextensionsv1.JSONSchemaProps, path string) *apiextensionsv1.JSONSchemaProps {
	for step := range strings.SplitSeq(path, ".") {
		field, indexed := strings.CutSuffix(step, "[0]")
		var found bool
		if schema, found = schema.Properties[field]; !found || indexed && schema.Items == nil {
			return nil
		} else if indexed {
			schema = *schema.Items.Schema
		}
	}
	return &schema
}

// widgets holds the x-descriptors in use, each with the type of field that the console draws it for, or "" for any.
var widgets = map[string]string{
	widgetPrefix + "advanced": "", widgetPrefix + "hidden": "",
	widgetPrefix + "text": "string", widgetPrefix + "number": "integer", widgetPrefix + "resourceRequirements": "object",
	descriptorPrefix + "text": "string", descriptorPrefix + "io.kubernetes:Namespace": "string",
	descriptorPrefix + "io.kubernetes:StorageClass": "string", widgetPrefix + "booleanSwitch": "boolean",
	descriptorPrefix + "io.kubernetes.phase": "string", descriptorPrefix + "io.kubernetes.conditions": "array",
}

func checkDescriptors[T descriptor](t *testing.T, schema apiextensionsv1.JSONSchemaProps, descriptors []T) {
	require.NotEmpty(t, descriptors)
	var earlier []string
	for _, typed := range descriptors {
		d := olm.SpecDescriptor(typed)
		field := schemaAt(schema, d.Path)
		require.NotNil(t, field, "the schema has no %s", d.Path)
		assert.False(t, slices.ContainsFunc(earlier, func(path string) bool { return strings.HasPrefix(path+".", d.Path+".") }), "%s erases an earlier descriptor", d.Path)
		earlier = append(earlier, d.Path)

		var options, allowed []string
		for _, widget := range d.XDescriptors {
			if option, ok := strings.CutPrefix(widget, widgetPrefix+"select:"); ok {
				options = append(options, `"`+option+`"`)
			} else if assert.Contains(t, widgets, widget, d.Path) {
				assert.Contains(t, []string{"", field.Type}, widgets[widget], "%s on %s", widget, d.Path)
			}
		}
		for _, value := range field.Enum {
			allowed = append(allowed, string(value.Raw))
		}
		if strings.HasSuffix(d.Path, ".matchExpressions[0].operator") { // Kubernetes' schema does not list these.
			allowed = []string{`"In"`, `"NotIn"`, `"Exists"`, `"DoesNotExist"`}
		}
		assert.Equal(t, allowed, options, d.Path)
	}
}

// readPlatform returns the Platform's entry in the CSV, and the schemas of its top-level fields.
func readPlatform(t *testing.T) (olm.CRDDescription, map[string]apiextensionsv1.JSONSchemaProps) {
	platform := mustRead[olm.ClusterServiceVersion](t, checkout, csvFile).Spec.CustomResourceDefinitions.Owned[0]
	file := manifestsFolder + platform.Name + ".customresourcedefinition.yaml"
	crd := mustRead[apiextensionsv1.CustomResourceDefinition](t, checkout, file)
	return platform, crd.Spec.Versions[0].Schema.OpenAPIV3Schema.Properties
}

func TestEveryDescriptorFitsAFieldOfTheSchema(t *testing.T) {
	platform, schema := readPlatform(t)
	checkDescriptors(t, schema["spec"], platform.SpecDescriptors)
	checkDescriptors(t, schema["status"], platform.StatusDescriptors)

	for name := range schema["spec"].Properties["components"].Properties {
		assert.True(t, slices.ContainsFunc(platform.SpecDescriptors, func(d olm.SpecDescriptor) bool { return d.Path == "components."+name+".managementState" }), name)
		assert.True(t, slices.ContainsFunc(platform.StatusDescriptors, func(d olm.StatusDescriptor) bool { return d.Path == "components."+name+".phase" }), name)
	}
}

func TestTheFormDrawsAndNamesEveryFieldThatIsNotHiddenOrAMap(t *testing.T) {
	platform, schema := readPlatform(t)
	described := map[string]olm.SpecDescriptor{}
	for _, d := range platform.SpecDescriptors {
		described[d.Path] = d
	}
	var drawn []string
	var walk func(prefix string, parent apiextensionsv1.JSONSchemaProps)
	walk = func(prefix string, parent apiextensionsv1.JSONSchemaProps) {
		for name, field := range parent.Properties {
			path := prefix + name
			has := func(widget string) bool { return slices.Contains(described[path].XDescriptors, widgetPrefix+widget) }
			if has("hidden") || field.AdditionalProperties != nil {
				continue
			}
			drawn = append(drawn, path)
			assert.NotEmpty(t, described[path].DisplayName, "the form would show the raw name of %s", path)
			assert.Empty(t, slices.Concat(field.AnyOf, field.OneOf, field.AllOf), "the form would leave out %s", path)
			assert.Nil(t, field.Default, "the form would send %s, and so the block around it, unasked", path)
			if field.Items != nil {
				walk(path+"[0].", *field.Items.Schema)
			} else if !has("resourceRequirements") {
				walk(path+".", field)
			}
		}
	}
	walk("", schema["spec"])
	assert.Subset(t, drawn, []string{
		"components.streamline.sharedCluster.tenantSelector.matchExpressions[0].values",
		"components.router.sharedRouter.models[0].url",
		"components.traefikOfficer.measure.namespaceSelector.matchExpressions[0].key",
		"rollout.maxConcurrent",
	})
}

func TestOnlyABundleForTheConsoleHasItsSamples(t *testing.T) {
	o := release(t)
	for _, o.consoleSamples = range []bool{true, false} {
		require.NoError(t, o.run("bundle", "catalog"))
		_, err := os.Stat(filepath.Join(o.root, manifestsFolder, "kingpost-streamlinetopic.consoleyamlsample.yaml"))
		assert.Equal(t, o.consoleSamples, err == nil)
		rights, err := os.ReadFile(filepath.Join(o.root, extensionFile))
		require.NoError(t, err)
		assert.Equal(t, o.consoleSamples, strings.Contains(string(rights), "consoleyamlsamples"))
	}
}

func TestOnlyThePlatformShowsAndItsResourcesTabReachesThePods(t *testing.T) {
	csv := mustRead[olm.ClusterServiceVersion](t, checkout, csvFile)
	var hidden []string
	require.NoError(t, json.Unmarshal([]byte(csv.Annotations["operators.operatorframework.io/internal-objects"]), &hidden))
	require.Len(t, hidden, len(components.All()))
	shown := slices.DeleteFunc(csv.Spec.CustomResourceDefinitions.Owned, func(owned olm.CRDDescription) bool { return slices.Contains(hidden, owned.Name) })
	require.Len(t, shown, 1)
	assert.Equal(t, "Platform", shown[0].Kind)

	var chain, internal []string
	for _, resource := range shown[0].Resources {
		if resource.Name != "" {
			internal = append(internal, resource.Name)
		} else {
			chain = append(chain, resource.Kind)
		}
	}
	assert.Equal(t, hidden, internal)
	assert.Equal(t, []string{"Deployment", "ReplicaSet", "Pod"}, chain[:3])
	for _, kind := range componentcontroller.PrunableKinds() {
		// One kind that the cluster lacks would break the whole tab.
		assert.Equal(t, kind.Group != optionalapi.ServiceMonitor.Group, slices.Contains(chain, kind.Kind), kind.Kind)
	}
}

func TestTheConsoleHasWhatItNeedsToInstallAndUninstall(t *testing.T) {
	csv := mustRead[olm.ClusterServiceVersion](t, checkout, csvFile)
	assert.Equal(t, "kingpost-system", csv.Annotations[suggestedNamespace])
	assert.Contains(t, csv.Annotations[namespaceTemplate], `"pod-security.kubernetes.io/enforce": "restricted"`)
	assert.NotContains(t, csv.Annotations[namespaceTemplate], "cluster-monitoring", "user-workload monitoring would skip the namespace")
	assert.Equal(t, "true", csv.Annotations["console.openshift.io/disable-operand-delete"])
	assert.Contains(t, csv.Annotations["operator.openshift.io/uninstall-message"], "First delete the Platform")
	for _, feature := range []string{"disconnected", "fips-compliant", "proxy-aware", "tls-profiles", "token-auth-aws", "token-auth-azure", "token-auth-gcp"} {
		assert.Contains(t, []string{"true", "false"}, csv.Annotations["features.operators.openshift.io/"+feature], feature)
	}

	icon, err := base64.StdEncoding.DecodeString(csv.Spec.Icon[0].Data)
	require.NoError(t, err)
	require.NoError(t, xml.Unmarshal(icon, &struct {
		XMLName xml.Name `xml:"http://www.w3.org/2000/svg svg"`
	}{}))
}
