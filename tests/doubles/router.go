package main

import (
	"bytes"
	"cmp"
	"errors"
	"flag"
	"fmt"
	"net"
	"net/http"
	"os"

	"sigs.k8s.io/yaml"

	routerdouble "kingpost.io/kingpost/tests/doubles/router"
)

// router holds the settings that decide how the router starts. The package tests/doubles/router serves its requests.
type router struct {
	Global struct {
		Stores struct {
			Cache struct {
				Enabled    bool
				MaxEntries int `json:"max_entries"`
			} `json:"semantic_cache"`
		}
	}
}

func runRouter() error {
	var (
		path         = flag.String("config", "", "")
		port         = flag.Int("port", 50051, "")
		metricsPort  = flag.Int("metrics-port", 9190, "")
		apiPort      = flag.Int("api-port", 8080, "")
		api          = flag.Bool("enable-api", true, "")
		downloadOnly = flag.Bool("download-only", false, "")
	)
	flag.Parse()
	var r router
	text, err := os.ReadFile(*path)
	if err != nil {
		return err
	}
	if err := yaml.Unmarshal(text, &r); err != nil {
		return err
	}
	if err := r.download(); err != nil || *downloadOnly {
		return err
	}
	// Tests ask for a fault by the size of the cache: 13 fails at the start, and 666 runs out of memory.
	switch r.Global.Stores.Cache.MaxEntries {
	case 13:
		return errors.New(`{"level":"fatal","msg":"startup_failed","message":"unlucky cache size","stacktrace":"main.main"}`)
	case 666:
		for ballast := []byte{1}; ; {
			ballast = bytes.Repeat(ballast, 2)
		}
	}

	server, err := routerdouble.New(text)
	if err != nil {
		return err
	}
	serve := func(port int, handler http.Handler) { panic(http.ListenAndServe(fmt.Sprint(":", port), handler)) }
	if *api {
		go serve(*apiPort, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(text) }))
	}
	if *metricsPort > 0 {
		go serve(*metricsPort, server.Metrics())
	}
	listener, err := net.Listen("tcp", fmt.Sprint(":", *port))
	if err != nil {
		return err
	}
	return server.Serve(listener)
}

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
