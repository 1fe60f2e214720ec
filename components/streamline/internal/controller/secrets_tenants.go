package controller

import (
	"crypto/sha256"
	"encoding/hex"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"kingpost.io/kingpost/apis/common"
	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/pkg/lookup"
)

// tenantOf returns a cluster's value for the TenantOfLabel. It depends on the cluster's UID, so that a namespace which
// is not admitted cannot add Secrets to the cluster's watch.
func tenantOf(c *cluster) string {
	sum := sha256.Sum256([]byte(client.ObjectKeyFromObject(c).String() + "/" + string(c.UID)))
	return hex.EncodeToString(sum[:10])
}

// watchTenantSecrets reads the Secrets that were generated for all tenants, through one watch.
func (s *secretStore) watchTenantSecrets() {
	s.addKnown(lookup.Query{
		Kind: secretKind, MaxObjectBytes: lookup.SmallObjectBytes,
		Labels: common.ManagedByLabel + "=" + managedBy + "," + streamlinev1.TenantOfLabel + "=" + tenantOf(s.cluster),
	})
}

// readGenerated is the first read of a tenant's Secret that is to be generated. If the one watch does not have such
// a Secret, it is missing or about to be labelled, and a watch for each would take much of the controller's memory.
func (s *secretStore) readGenerated(key client.ObjectKey) *corev1.Secret {
	if s.known[key] != nil || s.uncached == nil {
		return s.get(key)
	}
	secret := &corev1.Secret{}
	switch err := s.uncached.Get(s.ctx, key, secret); {
	case apierrors.IsNotFound(err):
		return nil
	case err == nil && secret.Labels[streamlinev1.TenantOfLabel] != "":
		s.known[key] = secret
	}
	return s.get(key)
}
