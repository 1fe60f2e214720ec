package access

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestEachMechanismHasAPlaceholderThatJavaVisitsFirst(t *testing.T) {
	users := DesiredUsers{}
	users.AddPlaceholders([]byte("secret"))
	var methods []Method
	for name, user := range users {
		var hashCode int32
		for _, letter := range name {
			hashCode = 31*hashCode + letter
		}
		assert.Zero(t, hashCode, name)
		assert.Empty(t, user.Rules)
		methods = append(methods, user.Method)
	}
	assert.ElementsMatch(t, []Method{Scram256, Scram512}, methods)
}
