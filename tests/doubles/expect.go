package main

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"sync"
	"time"

	"kingpost.io/kingpost/tests/doubles/openai"
)

// expect has a client for each expectation in a JSON list send prompts until the input ends, and prints their tally.
// It retries none. Each prompt has a number of its own, and every second one is streamed.
func expect(base, list string) error {
	var expectations []openai.Expectation
	if err := json.Unmarshal([]byte(list), &expectations); err != nil {
		return err
	}
	var (
		mu      sync.Mutex
		tally   = openai.NewTally()
		clients sync.WaitGroup
		stop    = inputEnded()
	)
	for _, expectation := range expectations {
		clients.Go(func() {
			client := openai.NewClient()
			client.Timeout = 20 * time.Second
			for i := 0; !stop(); i++ {
				want := expectation
				want.Text += fmt.Sprint(" ", time.Now().UnixNano())
				header := http.Header{"Authorization": {"Bearer " + want.Key}}
				answer, err := openai.Ask(client, base, openai.Prompt{Text: want.Text, Header: header, Stream: i%2 == 1})
				mu.Lock()
				tally.Add(want, answer, err)
				mu.Unlock()
				if i%5 == 0 { // Only a new connection shows that the Service and the NetworkPolicy still let it in.
					client.CloseIdleConnections()
				}
				time.Sleep(400 * time.Millisecond)
			}
		})
	}
	clients.Wait()
	return json.NewEncoder(os.Stdout).Encode(tally)
}
