package main

import (
	"fmt"
	"io"
	"net/http"
	"time"
)

// browse asks for pages in turn, on a new connection each time, until stop says so. It counts the answers by their
// status, and under 0 the requests that may have been served but whose answer did not come.
func browse(base string, stop func() bool) map[int]int {
	client := &http.Client{Timeout: 10 * time.Second, Transport: &http.Transport{DisableKeepAlives: true}}
	counts := map[int]int{}
	for i := 0; !stop(); i++ {
		paths := []string{"/catalog", fmt.Sprint("/orders/", i), "/catalog?page=2", "/broken"}
		response, err := client.Get(base + paths[i%len(paths)])
		if err != nil {
			counts[0]++
			continue
		}
		_, _ = io.Copy(io.Discard, response.Body)
		_ = response.Body.Close()
		counts[response.StatusCode]++
		time.Sleep(10 * time.Millisecond)
	}
	return counts
}
