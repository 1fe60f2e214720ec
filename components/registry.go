// Package components is the registry: the one place that names every component.
package components

import (
	"kingpost.io/kingpost/components/officer"
	"kingpost.io/kingpost/components/router"
	"kingpost.io/kingpost/components/streamline"
	"kingpost.io/kingpost/pkg/component"
)

// All returns the components, in the order in which status and the generated files list them.
func All() []component.Component {
	return []component.Component{
		router.Component(),
		officer.Component(),
		streamline.Component(),
	}
}
