package officer

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"sigs.k8s.io/yaml"

	componentsv1 "kingpost.io/kingpost/apis/components/v1alpha1"
	"kingpost.io/kingpost/pkg/dryrun"
)

func TestWarningsForTheSourcesThatPush(t *testing.T) {
	const (
		absent = "absent"
		pushes = "sources: [{name: edge, otlp: {}}]"
		opens  = "OpensPort sources[edge]: opens the port for OTLP to Traefik in the namespace traefik"
		cuts   = "CutsClientsOff sources[edge]: Traefik in the namespace traefik can no longer push its access log"
	)
	parse := func(spec string) *componentsv1.TraefikOfficer {
		if spec == absent {
			return nil
		}
		officer := &componentsv1.TraefikOfficer{}
		require.NoError(t, yaml.UnmarshalStrict([]byte("spec: {"+spec+"}"), officer), spec)
		return officer
	}
	for _, c := range []struct{ before, after, want string }{
		{absent, pushes, opens},
		{"", pushes, opens},
		{pushes, absent, cuts},
		{pushes, "sources: [{name: edge, pods: {namespace: traefik}}]", cuts},
		{pushes, pushes + ", managementState: Removed", cuts},
		{pushes, pushes + ", replicas: 0", cuts},
		// A source's token goes by its name.
		{"sources: [{name: old, otlp: {}}]", pushes, opens + "\n" + strings.Replace(cuts, "edge", "old", 1)},

		{absent, "", ""},
		{pushes, "replicas: 2, sources: [{name: logs, pods: {namespace: a}}, {name: edge, otlp: {namespace: traefik}}]", ""},
		{pushes, `sources: [{name: edge, otlp: {selector: "a in"}}]`, ""},
	} {
		var got []string
		edit := dryrun.Edit[componentsv1.TraefikOfficer]{Before: parse(c.before), After: parse(c.after)}
		warnOfPushSources(edit, func(kind dryrun.WarningType, format string, args ...any) {
			got = append(got, string(kind)+" "+fmt.Sprintf(format, args...))
		})
		assert.Equal(t, c.want, strings.Join(got, "\n"), "%s -> %s", c.before, c.after)
	}
}
