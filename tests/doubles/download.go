package main

import (
	"cmp"
	"fmt"
	"net/http"
	"os"
)

// download pretends to download the cache's embedding model. HF_ENDPOINT, if set, has to answer first.
func (r *router) download() error {
	const model = "models/embedding"
	if _, err := os.Stat(model + "/weights"); err == nil || !r.Global.Stores.Cache.Enabled {
		return nil
	}
	if hub := os.Getenv("HF_ENDPOINT"); hub != "" {
		response, err := http.Get(hub)
		if err != nil {
			fmt.Printf("Skipping model '%s' (repo: test): %v\n", model, err)
			return nil
		}
		defer response.Body.Close() //nolint:errcheck // It was only read.
	}
	return cmp.Or(os.MkdirAll(model, 0o775), os.WriteFile(model+"/weights", nil, 0o664))
}
