package resources

import (
	"encoding/json"
	"fmt"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/access"
	"kingpost.io/kingpost/components/streamline/internal/names"
	"kingpost.io/kingpost/pkg/digest"
	"kingpost.io/kingpost/pkg/workload"
)

// PolicyFile is the key of the access.Policy in a pod's config Secret.
const PolicyFile = "policy.json"

func hashOf[T any](value T) (string, error) { return digest.Of(value, 8) }

// AddConfigSecret adds the Secret that the pods start with. It holds the policy, and the files that the engine makes of
// the policy. Its name has a hash of its content, so a change restarts the brokers, and an old pod keeps its old files.
func (b *Builder) AddConfigSecret(filesFor func(*access.Policy) (map[string][]byte, error)) error {
	files, err := filesFor(b.Policy)
	if err != nil {
		return err
	}
	files[PolicyFile], err = json.Marshal(b.Policy)
	if err != nil {
		return err
	}
	if err := workload.CheckDataSize(files); err != nil {
		return fmt.Errorf("the brokers' Secret, with the cluster's users and certificates, %w; "+
			"give the users fewer ACLs, or spread them over several clusters", err)
	}
	hash, err := hashOf(files)
	b.result.ConfigSecret = &corev1.Secret{ObjectMeta: b.Metadata(b.Cluster.Name + "-config-" + hash), Data: files}
	b.Add(b.result.ConfigSecret)
	return err
}

// ConfigVolume returns a volume with some keys of the config Secret, or with all keys if none is given. It needs
// AddConfigSecret to have run.
func (b *Builder) ConfigVolume(name string, keys ...string) corev1.Volume {
	source := &corev1.SecretVolumeSource{SecretName: b.result.ConfigSecret.Name}
	for _, key := range keys {
		source.Items = append(source.Items, corev1.KeyToPath{Key: key, Path: key})
	}
	return corev1.Volume{Name: name, VolumeSource: corev1.VolumeSource{Secret: source}}
}

// PolicyIn returns the policy in a config Secret, or nil if the Secret is nil or has been edited.
func PolicyIn(secret *corev1.Secret) (policy *access.Policy) {
	if secret == nil {
		return nil
	}
	if hash, err := hashOf(secret.Data); err != nil || !strings.HasSuffix(secret.Name, hash) {
		return nil
	}
	if json.Unmarshal(secret.Data[PolicyFile], &policy) != nil {
		return nil
	}
	return policy
}

// ConnectionSecret returns the Secret with which a user's applications connect.
func ConnectionSecret(
	c *streamlinev1.StreamlineCluster, u *streamlinev1.StreamlineUser, policy *access.Policy, login access.Login,
) *corev1.Secret {
	connection := access.Connection{Address: fmt.Sprintf("%s:%d", names.Host(c), policy.PortFor(login)), Login: login}
	if policy.TLS != nil {
		connection.TLS, connection.Authorities = true, policy.TLS.Authorities
	}
	connection.Prefix = names.RefOfUser(u).Prefix()
	return &corev1.Secret{
		ObjectMeta: metav1.ObjectMeta{
			Namespace: u.Namespace, Name: names.Connection(u), Labels: names.Labels(c.Name, "connection"),
		},
		Data: policy.ConnectionFiles(connection),
	}
}
