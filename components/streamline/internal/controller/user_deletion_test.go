package controller

import (
	"testing"

	"github.com/stretchr/testify/assert"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

func TestARestoreIsNotTakenForSomebodysOwnWriting(t *testing.T) {
	writtenBy := func(manager, fields string) *corev1.Secret {
		entry := metav1.ManagedFieldsEntry{Manager: manager, FieldsV1: &metav1.FieldsV1{}}
		assert.NoError(t, entry.FieldsV1.UnmarshalJSON([]byte(fields)))
		return &corev1.Secret{ObjectMeta: metav1.ObjectMeta{ManagedFields: []metav1.ManagedFieldsEntry{entry}}}
	}
	restored := writtenBy("velero", `{"f:data":{"f:dsn":{},"f:password":{}},"f:metadata":{"f:labels":{"f:app.kubernetes.io/managed-by":{}}}}`)
	assert.True(t, isGenerated(restored, "password", true))
	assert.False(t, isGenerated(restored, "dsn", false))

	edited := writtenBy("kubectl", `{"f:stringData":{"f:password":{}}}`)
	assert.False(t, isGenerated(edited, "password", true))
	assert.True(t, isGenerated(edited, "username", true))
}
