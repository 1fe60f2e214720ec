package consistentread

import (
	"context"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// store holds one object at a version, or none. A real cache cannot be made to lag on demand.
type store struct {
	client.Reader
	version string
	reads   int
}

func (s *store) Get(_ context.Context, key client.ObjectKey, obj client.Object, _ ...client.GetOption) error {
	s.reads++
	if s.version == "" {
		return apierrors.NewNotFound(corev1.Resource("services"), key.Name)
	}
	obj.SetName(key.Name)
	obj.SetResourceVersion(s.version)
	return nil
}

func TestGetNeverGoesBackBeforeOurOwnWrite(t *testing.T) {
	for name, tc := range map[string]struct {
		cache, server, want string
		serverReads         int
	}{
		"cache has caught up":      {cache: "10", server: "10", want: "10"},
		"cache is ahead":           {cache: "11", server: "11", want: "11"},
		"cache is behind":          {cache: "9", server: "10", want: "10", serverReads: 2},
		"cache lacks the creation": {server: "10", want: "10", serverReads: 2},
		"deleted since":            {serverReads: 1},
	} {
		t.Run(name, func(t *testing.T) {
			server := &store{version: tc.server}
			reader := NewReader(&store{version: tc.cache}, server)
			reader.RecordWrite(&corev1.Service{ObjectMeta: metav1.ObjectMeta{Name: "a", ResourceVersion: "10"}})
			for range 2 {
				var got corev1.Service
				require.NoError(t, client.IgnoreNotFound(reader.Get(t.Context(), client.ObjectKey{Name: "a"}, &got)))
				assert.Equal(t, tc.want, got.ResourceVersion)
			}
			assert.Equal(t, tc.serverReads, server.reads)
		})
	}
}
