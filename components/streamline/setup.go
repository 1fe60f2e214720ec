package streamline

import (
	"context"
	"errors"
	"time"

	"github.com/spf13/pflag"
	"sigs.k8s.io/controller-runtime/pkg/manager"

	"kingpost.io/kingpost/components/streamline/internal/controller"
	"kingpost.io/kingpost/pkg/component"
)

func controllers(flags *pflag.FlagSet) component.Setup {
	audit := flags.Duration("audit-interval", 30*time.Second, "the time between two readings of a cluster's topics")
	return func(ctx context.Context, mgr manager.Manager, env component.Environment) error {
		if *audit <= 0 {
			return errors.New("--audit-interval: must be above zero")
		}
		return controller.Register(ctx, mgr, env, *audit)
	}
}
