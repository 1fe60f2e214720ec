package main

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// commits are the revisions that every model has. The first is the head of the main branch.
var commits = []string{strings.Repeat("a", 40), strings.Repeat("b", 40), strings.Repeat("c", 40)}

// download fetches the cache's default embedding model as the router does: only the main branch, only if the folder
// lacks a file, and with success after a failure.
func (r *router) download() error {
	const name = "mmbert-embed-32k-2d-matryoshka"
	const folder, repository = "models/" + name, "llm-semantic-router/" + name
	if _, err := os.Stat(folder + "/model.safetensors"); err == nil || !r.Global.Stores.Cache.Enabled {
		return nil
	}
	fmt.Println("Downloading model:", folder)
	if err := hf([]string{"download", repository, "--local-dir", folder}); err != nil {
		fmt.Printf("%v\nSkipping model '%s' (repo: %s): exit status 1\n", err, folder, repository)
	}
	return nil
}

// hf plays "hf download REPOSITORY", and the hub too. HF_ENDPOINT, if set, has to answer first.
func hf(args []string) error {
	if len(args) < 2 || args[0] != "download" {
		return errors.New("usage: hf download REPOSITORY [--revision COMMIT] --local-dir FOLDER")
	}
	flags := flag.NewFlagSet("hf", flag.ContinueOnError)
	revision, folder := flags.String("revision", commits[0], ""), flags.String("local-dir", "", "")
	if err := flags.Parse(args[2:]); err != nil {
		return err
	}
	commit, err := resolveRevision(args[1], *revision)
	if err != nil {
		// Like the real program, this one takes any folder with a file in it for the model when the hub fails.
		if entries, _ := os.ReadDir(*folder); len(entries) > 0 {
			return nil
		}
		return fmt.Errorf("Error: Local entry not found. %w", err) //nolint:staticcheck // These are the real program's words.
	}
	notes := filepath.Join(*folder, ".cache/huggingface/download")
	err = os.MkdirAll(notes, 0o775)
	for _, file := range []string{"config.json", "model.safetensors"} {
		err = cmp.Or(err,
			os.WriteFile(filepath.Join(*folder, file), []byte(commit), 0o664),
			os.WriteFile(filepath.Join(notes, file+".metadata"), []byte(commit+"\netag\n0\n"), 0o664))
	}
	return err
}

// resolveRevision returns the commit that starts with revision.
func resolveRevision(repository, revision string) (string, error) {
	if os.Getenv("HF_HUB_OFFLINE") != "" {
		return "", errors.New("offline mode is enabled")
	}
	if hub := os.Getenv("HF_ENDPOINT"); hub != "" {
		response, err := http.Get(hub)
		if err != nil {
			return "", err
		}
		defer response.Body.Close() //nolint:errcheck // It was only read.
	}
	found := slices.IndexFunc(commits, func(commit string) bool { return strings.HasPrefix(commit, revision) })
	if found < 0 {
		return "", fmt.Errorf("client error '404 Not Found' for url '/api/models/%s/revision/%s'", repository, revision)
	}
	return commits[found], nil
}
