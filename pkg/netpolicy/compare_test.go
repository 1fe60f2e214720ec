package netpolicy

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"
)

func TestBeyondFindsThePeersThatAdmitMore(t *testing.T) {
	const (
		own     = `{podSelector: {}}`
		byName  = `{namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: shop}}}`
		anyNS   = `{namespaceSelector: {}}`
		teamA   = `{namespaceSelector: {matchLabels: {team: a}}}`
		teamsAB = `{namespaceSelector: {matchExpressions: [{key: team, operator: In, values: [a, b]}]}}`
		webOfA  = `{namespaceSelector: {matchLabels: {team: a}}, podSelector: {matchLabels: {app: web}}}`
	)
	parse := func(list string) (peers Peers) {
		require.NoError(t, yaml.UnmarshalStrict([]byte("["+list+"]"), &peers))
		return peers
	}
	for _, c := range []struct {
		a, b                     string
		aAdmitsMore, bAdmitsMore bool
	}{
		{"", "", false, false},
		{"", anyNS, true, false},
		{own, byName, false, false},
		{own + "," + teamA, teamA + "," + own, false, false},
		{anyNS, own + "," + teamA, true, false},
		{teamsAB, teamA, true, false},
		{teamA, webOfA, true, false},
		{teamA, own, true, true},
		{`{ipBlock: {cidr: 10.0.0.0/8}}`, `{ipBlock: {cidr: 10.1.0.0/16}}`, true, false},
		{`{ipBlock: {cidr: 10.0.0.0/8}}`, `{ipBlock: {cidr: 10.0.0.0/8, except: [10.1.0.0/16]}}`, true, false},
		{`{ipBlock: {cidr: 10.0.0.0/8}}`, anyNS, true, true},
	} {
		_, more := Beyond(parse(c.a), parse(c.b), "shop")
		assert.Equal(t, c.aAdmitsMore, more, "%s beyond %s", c.a, c.b)
		_, more = Beyond(parse(c.b), parse(c.a), "shop")
		assert.Equal(t, c.bAdmitsMore, more, "%s beyond %s", c.b, c.a)
	}
}

func TestBeyondDoesNotCompareEveryPairOfALongList(t *testing.T) {
	allocations := func(count int) float64 {
		var peers Peers
		for i := range count {
			peers = append(peers, Controllers(fmt.Sprint("team-", i))...)
		}
		return testing.AllocsPerRun(1, func() {
			more, _ := Beyond(peers, peers[1:], "shop")
			assert.Equal(t, peers[:1], more)
		})
	}
	assert.Less(t, allocations(400), 6*allocations(100))
}

func TestAPolicyIsReadBack(t *testing.T) {
	ports := Ports{{Number: 1, From: OwnNamespace()}, {Number: 2}, {Number: 2, From: OwnNamespace()}}
	policy := Policy(metav1.ObjectMeta{}, nil, ports.Rules(Controllers("home"))...)
	assert.Equal(t, map[int32]Peers{1: append(OwnNamespace(), Controllers("home")...), 2: nil}, PeersByPort(policy))
	assert.Equal(t, "home", ControllersNamespace(policy))
}
