package apply

import (
	"errors"
	"testing"

	"github.com/stretchr/testify/assert"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"kingpost.io/kingpost/apis/common"
)

func TestARefusedIndependentObjectHoldsBackNothing(t *testing.T) {
	old := owned(configMap("old"))
	f := newFixture(t, old)
	f.list(old)
	f.failures["create refused"] = apierrors.NewForbidden(schema.GroupResource{Resource: "services"}, "refused", errors.New("exceeded quota"))

	result := f.sync(Independent(service("refused")), Independent(service("fine")), configMap("config"))
	assert.Equal(t, []string{"store inventory", "create refused", "create fine", "create config", "delete old"}, f.writes)
	assert.True(t, result.State.IsReady())
	assert.Positive(t, result.RetryAfter)
	assert.True(t, result.StateOfIndependent("Service", "fine").IsReady())
	refused := result.StateOfIndependent("Service", "refused")
	assert.Equal(t, common.ReasonRefused, refused.Reason)
	assert.Regexp(t, "^Service refused: .*exceeded quota", refused.Message)
}

func TestAnIndependentObjectWaitsForTheObjectsBeforeIt(t *testing.T) {
	f := newFixture(t, configMap("theirs"))
	f.failures["create theirs"] = apierrors.NewConflict(schema.GroupResource{}, "theirs", errors.New("exists"))
	result := f.sync(configMap("theirs"), Independent(service("later")))
	assert.NotContains(t, f.writes, "create later")
	assert.Equal(t, common.ReasonApplying, result.StateOfIndependent("Service", "later").Reason)
}
