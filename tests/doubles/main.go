// Command doubles plays the programs around Kingpost in tests.
//
//	doubles backend NAME            a model server on port 8000
//	doubles ask URL TEXT [stream]   sends a prompt, and prints the answer as JSON
//	doubles traffic URL TEXT        sends prompts until its input ends, and prints what became of them
//	doubles browse URL              the same for web pages
//	doubles load CLIENTS PAUSE URL...   the same for several clients
//	doubles expect URL JSON         sends prompts with several keys until its input ends, and checks each answer
//	doubles site                    a web site on port 8000
//	doubles write-log TO FIRST BATCHES RATE   writes Traefik's access log, without the requests
//	doubles reach HOST:PORT         connects, and sends nothing
//	doubles relay LISTEN TARGET     passes connections on, and cuts them on SIGUSR1
//	doubles tunnel SOCKET           connects a Unix socket's clients to the addresses that they name
//	doubles fault-proxy             passes calls on to the API server, and fails them on demand
//	doubles hf download ...         the downloader of models, and its hub
//	doubles --config FILE ...       the router
//
// ask and traffic send the API key that is in the file /dev/shm/key at that moment, if there is one.
package main

import (
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"kingpost.io/kingpost/tests/doubles/openai"
)

func main() {
	var err error
	args := slices.Concat(os.Args[1:], make([]string, 4)) // A missing argument reads as "".
	switch args[0] {
	case "backend":
		err = http.ListenAndServe(":8000", &openai.Backend{Name: args[1]})
	case "ask":
		err = ask(args[1], openai.Prompt{Text: args[2], Stream: args[3] != ""})
	case "traffic":
		err = json.NewEncoder(os.Stdout).Encode(traffic(args[1], args[2], inputEnded()))
	case "expect":
		err = expect(args[1], args[2])
	case "browse":
		err = json.NewEncoder(os.Stdout).Encode(browse(args[1], inputEnded()))
	case "load":
		pause, _ := time.ParseDuration(args[2])
		err = json.NewEncoder(os.Stdout).Encode(load(number(args[1]), pause, os.Args[4:], inputEnded()))
	case "site":
		err = http.ListenAndServe(":8000", http.HandlerFunc(site))
	case "write-log":
		err = writeLog(args[1], number(args[2]), number(args[3]), number(args[4]))
	case "reach":
		_, err = net.DialTimeout("tcp", args[1], 2*time.Second)
	case "relay":
		err = relay(args[1], args[2])
	case "tunnel":
		err = tunnel(args[1])
	case "hf":
		err = hf(os.Args[2:])
	case "fault-proxy":
		err = runFaultProxy()
	default:
		err = runRouter()
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func number(text string) int {
	n, _ := strconv.Atoi(text)
	return n
}

func withKey(prompt openai.Prompt) openai.Prompt {
	if key, err := os.ReadFile("/dev/shm/key"); err == nil {
		prompt.Header = http.Header{"Authorization": {"Bearer " + strings.TrimSpace(string(key))}}
	}
	return prompt
}

func ask(base string, prompt openai.Prompt) error {
	answer, err := openai.Ask(openai.NewClient(), base, withKey(prompt))
	if err != nil {
		return err
	}
	return json.NewEncoder(os.Stdout).Encode(answer)
}

// inputEnded tells the test that sending begins, and returns a poll of whether standard input has ended.
func inputEnded() func() bool {
	var ended atomic.Bool
	go func() {
		_, _ = io.Copy(io.Discard, os.Stdin) // An error ends the input too.
		ended.Store(true)
	}()
	fmt.Fprintln(os.Stderr, "sending")
	return ended.Load
}

// traffic counts prompts by the backend that answered, or by how they failed. It retries none. Some of its clients
// keep their connection, some do not, and some hold streams open for longer than a stopping pod would idly wait.
func traffic(base, text string, stop func() bool) map[string]int {
	var (
		mu       sync.Mutex
		outcomes = map[string]int{}
		clients  sync.WaitGroup
	)
	for i := range 9 {
		client := openai.NewClient()
		prompt := openai.Prompt{Text: text, Stream: i%3 == 2, Midway: func() { time.Sleep(9 * time.Second) }}
		clients.Go(func() {
			for ; !stop(); time.Sleep(50 * time.Millisecond) {
				answer, err := openai.Ask(client, base, withKey(prompt))
				outcome := outcomeOf(answer, err)
				mu.Lock()
				outcomes[outcome]++
				mu.Unlock()
				if i%3 == 1 {
					client.CloseIdleConnections()
				}
			}
		})
	}
	clients.Wait()
	return outcomes
}

func outcomeOf(answer openai.Answer, err error) string {
	switch {
	case err != nil && answer.Backend != "":
		return "begun by " + answer.Backend
	case err != nil || answer.Status != http.StatusOK:
		return fmt.Sprintln("failed:", answer.Status, answer.Body, err)
	}
	return answer.Backend
}
