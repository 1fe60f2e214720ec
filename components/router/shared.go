package router

import (
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	componentsv1 "kingpost.io/kingpost/apis/components/v1alpha1"
	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
	routerv1 "kingpost.io/kingpost/apis/router/v1alpha1"
	"kingpost.io/kingpost/components/router/internal/resources"
	"kingpost.io/kingpost/pkg/component"
	"kingpost.io/kingpost/pkg/lookup"
)

// sharedRouter describes the SemanticRouter that the Platform's block sharedRouter asks for.
var sharedRouter = &component.SharedService{
	Field:      "sharedRouter",
	Kind:       routerv1.GroupVersion.WithKind("SemanticRouter"),
	Name:       platformv1.SharedRouterName,
	HasData:    true,
	Build:      buildSharedRouter,
	SetAddress: setSharedAddress,
}

func buildSharedRouter(internal component.Resource) client.Object {
	settings, ok := internal.(*componentsv1.Router)
	if !ok || settings.Spec.SharedRouter == nil {
		return nil
	}
	block := settings.Spec.SharedRouter.DeepCopy()
	r := &routerv1.SemanticRouter{}
	r.Namespace = string(block.Namespace)
	r.Spec.RouteRefs = block.RouteRefs
	for _, model := range block.Models {
		// A URL names no object, so the router is ready whether or not the model's server runs yet.
		r.Spec.VLLMEndpoints = append(r.Spec.VLLMEndpoints, routerv1.Endpoint{
			Name:          string(model.Name),
			Model:         model.Name,
			ProviderModel: model.ProviderModel,
			Backend:       routerv1.Backend{Type: "external", URL: model.URL, APIKeySecretRef: model.APIKeySecretRef},
		})
	}
	// With this client, the router asks for a key even if the block lists none. It comes last, so that the indexes in
	// the router's messages are those of the block.
	r.Spec.Clients = block.Clients
	if !slices.ContainsFunc(r.Spec.Clients, isAdmin) {
		r.Spec.Clients = append(r.Spec.Clients, routerv1.Client{Name: platformv1.SharedRouterAdmin})
	}
	return r
}

func isAdmin(c routerv1.Client) bool { return c.Name == platformv1.SharedRouterAdmin }

func setSharedAddress(status *platformv1.SharedService, live *unstructured.Unstructured) {
	r := lookup.Decode[routerv1.SemanticRouter](live)
	if r == nil || r.Status.URL == "" {
		return
	}
	status.Address = r.Status.URL
	switch index := slices.IndexFunc(r.Spec.Clients, isAdmin); {
	case index < 0:
	case r.Spec.Clients[index].KeySecretRef != nil:
		status.KeySecret = string(r.Spec.Clients[index].KeySecretRef.Name)
	default:
		status.KeySecret = resources.GeneratedKeySecret(r, platformv1.SharedRouterAdmin).Name
	}
}
