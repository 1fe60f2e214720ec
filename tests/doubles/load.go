package main

import (
	"io"
	"math/rand/v2"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"time"
)

// site answers after the milliseconds in the parameter ms, with the status in the parameter status.
func site(w http.ResponseWriter, r *http.Request) {
	milliseconds, _ := strconv.Atoi(r.FormValue("ms"))
	time.Sleep(time.Duration(milliseconds) * time.Millisecond)
	if status, err := strconv.Atoi(r.FormValue("status")); err == nil {
		w.WriteHeader(status)
	}
}

// load has several clients ask for the URLs in turn, each at most once in every pause, until stop says so. RANDOM in a
// URL becomes 2,000 random letters, and MS a number of milliseconds that is mostly small. It counts the answers by
// their URL, and under "failed" the requests that had none.
func load(clients int, pause time.Duration, urls []string, stop func() bool) map[string]int {
	var (
		mu      sync.Mutex
		counts  = map[string]int{}
		running sync.WaitGroup
	)
	for range clients {
		running.Go(func() {
			client := &http.Client{Timeout: time.Minute, Transport: &http.Transport{}}
			ticks := time.Tick(pause)
			for i := 0; !stop(); i++ {
				outcome := urls[i%len(urls)]
				if response, err := client.Get(filledIn(outcome)); err != nil {
					outcome = "failed"
				} else {
					_, _ = io.Copy(io.Discard, response.Body)
					_ = response.Body.Close()
				}
				mu.Lock()
				counts[outcome]++
				mu.Unlock()
				<-ticks
			}
		})
	}
	running.Wait()
	return counts
}

func filledIn(url string) string {
	letters := make([]byte, 2000)
	for i := range letters {
		letters[i] = byte('a' + rand.IntN(26))
	}
	milliseconds := strconv.Itoa(int(min(30*rand.ExpFloat64(), 300)))
	return strings.NewReplacer("RANDOM", string(letters), "MS", milliseconds).Replace(url)
}
