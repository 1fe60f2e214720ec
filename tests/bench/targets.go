package main

import (
	"bytes"
	"fmt"
	"log"
	"os"
)

const pathsPerTarget = 60

// reportManyTargets prints the CPU time for 10,000 targets, as a multiple of that for 1,000.
func reportManyTargets() {
	few, many := manyTargets(1000), manyTargets(10_000)
	var fewCPU, manyCPU float64
	for range 3 { // Both do the same work in each round, as in tenfoldCPU.
		for range 10 {
			fewCPU += few()
		}
		manyCPU += many()
	}
	ratio := 10 * manyCPU / fewCPU
	printRow("CPU for ten times the targets", fmt.Sprintf("%.1f times", ratio), "at most 12", ratio <= 12)
}

// manyTargets writes Ingresses in a hundred namespaces, and a log that asks each in turn for each of its paths. It
// returns a function that analyzes them, and returns the CPU seconds.
func manyTargets(count int) func() float64 {
	var objects, lines bytes.Buffer
	for i := range count {
		fmt.Fprintf(&objects, "---\n{apiVersion: networking.k8s.io/v1, kind: Ingress, "+
			"metadata: {name: web%d, namespace: ns%d}, spec: {rules: [{http: {paths: [{path: /}]}}]}}\n", i, i%100)
	}
	for n := range count * pathsPerTarget {
		target, path := n%count, n/count
		fmt.Fprintf(&lines, `{"DownstreamStatus":200,"Duration":%d,"RequestMethod":"GET","RequestPath":"/p-%d",`+
			`"RouterName":"ns%d-web%d@kubernetes"}`+"\n", 1e6+path*7919%1000, path, target%100, target)
	}
	name := fmt.Sprint("targets-", count)
	must(os.WriteFile(name+".yaml", objects.Bytes(), 0o600))
	must(os.WriteFile(name+".log", lines.Bytes(), 0o600))
	return func() float64 {
		used := run(nil, analyze(name+".yaml", name+".log")...)
		if used.countLines("counted") != count*pathsPerTarget {
			log.Fatalf("lines were lost among %d targets", count)
		}
		return used.cpu.Seconds()
	}
}
