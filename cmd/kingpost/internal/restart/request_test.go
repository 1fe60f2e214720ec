package restart

import (
	"context"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/fake"

	"kingpost.io/kingpost/apis/common"
	componentsv1 "kingpost.io/kingpost/apis/components/v1alpha1"
	"kingpost.io/kingpost/cmd/kingpost/internal/cluster"
	"kingpost.io/kingpost/cmd/kingpost/internal/operand"
	"kingpost.io/kingpost/pkg/component"
	"kingpost.io/kingpost/pkg/conditions"
)

const owner = "Streamline/shop/events"

// site is a resource with StatefulSets of one pod each, and no controller.
type site struct {
	*operand.Cluster
	t        *testing.T
	resource operand.Resource
	out      strings.Builder
}

// newSite takes the resource's own request, and the request that each StatefulSet and its pod carry.
func newSite(t *testing.T, state conditions.State, asked string, running map[string]string) *site {
	scheme, err := cluster.NewScheme()
	require.NoError(t, err)
	s := &site{t: t, Cluster: &operand.Cluster{Client: fake.NewClientBuilder().WithScheme(scheme).Build()}}
	resource := &componentsv1.Streamline{} // Any kind with an inventory will do.
	resource.Namespace, resource.Name = "shop", "events"
	if asked != "" {
		resource.Annotations = map[string]string{common.RestartAnnotation: asked}
	}
	conditions.Set(resource.CommonStatus(), 0, state)
	for name, request := range running {
		resource.Status.Inventory = append(resource.Status.Inventory, common.InventoryEntry{Kind: "StatefulSet", Name: name})
		set := &appsv1.StatefulSet{}
		set.Namespace, set.Name, set.Annotations = "shop", name, map[string]string{common.OwnerAnnotation: owner}
		set.Spec.Selector = &metav1.LabelSelector{MatchLabels: map[string]string{"set": name}}
		set.Spec.Template.Annotations = map[string]string{common.RestartedForAnnotation: request}
		require.NoError(t, s.Create(t.Context(), set))
		s.addPod(name, readyPod(name+"-0", request))
	}
	require.NoError(t, s.Create(t.Context(), resource))
	s.resource = operand.Resource{Object: resource, Kind: operand.Kind{
		GroupVersionKind: componentsv1.GroupVersion.WithKind("Streamline"), Component: component.Component{Name: "streamline"},
	}}
	return s
}

func (s *site) addPod(set string, pod corev1.Pod) {
	pod.Namespace, pod.Labels, pod.Annotations[common.OwnerAnnotation] = "shop", map[string]string{"set": set}, owner
	require.NoError(s.t, s.Create(s.t.Context(), &pod))
}

func (s *site) annotations() map[string]string {
	resource, err := s.Reread(s.t.Context(), s.resource)
	require.NoError(s.t, err)
	return resource.GetAnnotations()
}

// roll plays the controller, and replaces a StatefulSet's pod for the resource's request.
func (s *site) roll(name string) {
	ctx, request := s.t.Context(), s.annotations()[common.RestartAnnotation]
	var set appsv1.StatefulSet
	require.NoError(s.t, s.Get(ctx, client.ObjectKey{Namespace: "shop", Name: name}, &set))
	set.Spec.Template.Annotations[common.RestartedForAnnotation] = request
	require.NoError(s.t, s.Update(ctx, &set))
	require.NoError(s.t, s.Delete(ctx, &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Namespace: "shop", Name: name + "-0"}}))
	s.addPod(name, readyPod(name+"-new", request))
}

func TestARequestThatTheControllerDoesNotTakeUpIsWithdrawn(t *testing.T) {
	for name, c := range map[string]struct {
		state       conditions.State
		asked, want string
		interruptIn time.Duration
	}{
		"a controller that is down": {want: "ask the cluster's admin whether kingpost-streamline runs"},
		"a Secret that is missing":  {state: conditions.Stalled(common.ReasonInvalidSecret, "no tls"), want: "it is Stalled: no tls"},
		"a request in Git":          {asked: "from-git", want: "has not taken it up"},
		"a signal":                  {interruptIn: time.Second, want: "the command was interrupted"},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				s := newSite(t, c.state, c.asked, map[string]string{"events": c.asked})
				before := s.annotations()
				ctx, cancel := context.WithCancel(t.Context())
				defer cancel()
				if c.interruptIn > 0 {
					time.AfterFunc(c.interruptIn, cancel)
				}
				_, err := Request(ctx, s.Cluster, s.resource, &s.out)
				require.ErrorContains(t, err, "is not restarted, and the request is withdrawn")
				require.ErrorContains(t, err, c.want)
				assert.Equal(t, before, s.annotations())
			})
		})
	}
}

func TestARollCoversBothStatefulSetsAndPassesOverAnEvictedPod(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		// A tool has removed the last request, and one StatefulSet has been created anew since then.
		s := newSite(t, conditions.State{}, "", map[string]string{"events": "", "events-controller": "earlier"})
		evicted := readyPod("evicted", "")
		evicted.Status.Phase = corev1.PodSucceeded
		s.addPod("events-controller", evicted)
		time.AfterFunc(1100*time.Millisecond, func() { s.roll("events-controller") })
		time.AfterFunc(5100*time.Millisecond, func() { s.roll("events") })

		roll, err := Request(t.Context(), s.Cluster, s.resource, &s.out)
		require.NoError(t, err)
		require.NoError(t, roll.Wait(t.Context(), time.Minute))
		assert.Contains(t, s.out.String(), "Asked for a restart")
		assert.Contains(t, s.out.String(), "Restarted Streamline shop/events: 2 of 2 pods are new and ready")
	})
}
