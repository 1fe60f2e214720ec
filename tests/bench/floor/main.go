// Command floor does the least work that any access log reader must do: it cuts out five fields and updates one map. It
// validates nothing and keeps no paths. The benchmark compares "kingpost analyze" with it.
package main

import (
	"bufio"
	"bytes"
	"fmt"
	"log"
	"os"
)

type total struct{ requests, duration int64 }

// field returns what stands between key and the next end byte, and the rest of the line.
func field(line []byte, key string, end byte) (value, rest []byte) {
	_, line, _ = bytes.Cut(line, []byte(key))
	if i := bytes.IndexByte(line, end); i >= 0 {
		return line[:i], line[i:]
	}
	return line, nil
}

func number(digits []byte) (n int64) {
	for _, c := range digits {
		if c < '0' || c > '9' {
			break
		}
		n = n*10 + int64(c-'0')
	}
	return n
}

func main() {
	file, err := os.Open(os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	lines := bufio.NewScanner(file)
	lines.Buffer(make([]byte, 256<<10), 1<<20)
	totals := map[string]*total{}
	var key []byte
	var count, pathBytes int
	for lines.Scan() {
		line := lines.Bytes()
		var code, duration, method, path, router []byte
		if line[0] == '{' {
			code, line = field(line, `"DownstreamStatus":`, ',')
			duration, line = field(line, `"Duration":`, ',')
			method, line = field(line, `"RequestMethod":"`, '"')
			path, line = field(line, `"RequestPath":"`, '"')
			router, _ = field(line, `"RouterName":"`, '"')
		} else {
			method, line = field(line, `] "`, ' ')
			path, line = field(line, " ", ' ')
			code, line = field(line, `" `, ' ')
			last := bytes.LastIndexByte(line, ' ')
			duration = line[last+1:]
			line = line[:bytes.LastIndex(line[:last], []byte(`" "`))]
			router = line[bytes.LastIndexByte(line, '"')+1:]
		}
		key = append(append(append(key[:0], router...), method...), code...)
		t := totals[string(key)]
		if t == nil {
			t = &total{}
			totals[string(key)] = t
		}
		t.requests++
		t.duration += number(duration)
		pathBytes += len(path)
		count++
	}
	fmt.Println(count, "lines,", len(totals), "series,", pathBytes, "path bytes")
}
