package resources

import (
	"encoding/json"
	"fmt"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/access"
	"kingpost.io/kingpost/components/streamline/internal/engine"
	"kingpost.io/kingpost/components/streamline/internal/names"
	"kingpost.io/kingpost/pkg/digest"
	"kingpost.io/kingpost/pkg/workload"
)

func hashOf[T any](value T) (string, error) { return digest.Of(value, 8) }

// config names the Secret after its content. A change then restarts the broker, and an old pod keeps its old files.
func (d *drawing) config() error {
	files, err := d.engine.Files(d.Policy)
	if err != nil {
		return err
	}
	if files[engine.PolicyFile], err = json.Marshal(d.Policy); err != nil {
		return err
	}
	if err := workload.CheckFiles(files); err != nil {
		return fmt.Errorf("the brokers' Secret, with the cluster's users and certificates, %w; "+
			"give the users fewer ACLs, or spread them over several clusters", err)
	}
	hash, err := hashOf(files)
	d.plan.Config = d.Name + "-config-" + hash
	d.plan.Secret = &corev1.Secret{ObjectMeta: d.metadata(d.plan.Config), Data: files}
	d.add(d.plan.Secret)
	return err
}

// PolicyIn returns the policy in a pod's Secret, or nil if the Secret is missing or has been edited.
func PolicyIn(secret *corev1.Secret) (policy *access.Policy) {
	if secret == nil {
		return nil
	}
	if hash, err := hashOf(secret.Data); err != nil || !strings.HasSuffix(secret.Name, hash) || json.Unmarshal(secret.Data[engine.PolicyFile], &policy) != nil {
		return nil
	}
	return policy
}

// Connection returns the Secret with which a user's applications connect.
func Connection(c *streamlinev1.StreamlineCluster, u *streamlinev1.StreamlineUser, policy *access.Policy, login access.Login) *corev1.Secret {
	connection := access.Connection{Address: fmt.Sprintf("%s:%d", names.Host(c), policy.PortFor(login)), Login: login}
	if policy.TLS != nil {
		connection.TLS, connection.Authorities = true, policy.TLS.Authorities
	}
	return &corev1.Secret{
		ObjectMeta: metav1.ObjectMeta{Namespace: u.Namespace, Name: names.Connection(u), Labels: names.Labels(c.Name, "connection")}, Data: connection.Files(),
	}
}
