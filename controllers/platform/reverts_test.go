package platform

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"
)

func TestDescribeEditor(t *testing.T) {
	for entry, want := range map[string]string{
		`{manager: argocd, fieldsV1: {"f:spec": {"f:replicas": {}}}}`:               "argocd keeps changing spec.replicas",
		`{manager: argocd, fieldsV1: {"f:metadata": {"f:labels": {"f:team": {}}}}}`: unknownEditor,
		`{manager: kingpost-operator, fieldsV1: {"f:spec": {"f:replicas": {}}}}`:    unknownEditor,
		`{manager: argocd}`: unknownEditor,
	} {
		var managed metav1.ManagedFieldsEntry
		require.NoError(t, yaml.Unmarshal([]byte(entry), &managed))
		assert.Equal(t, want, describeEditor([]metav1.ManagedFieldsEntry{managed}), entry)
	}
}
