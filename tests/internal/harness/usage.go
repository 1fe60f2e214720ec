package harness

import (
	"fmt"
	"os"
	"regexp"
	"strconv"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

// clockTick is the unit of the times in /proc.
const clockTick = 10 * time.Millisecond

// Usage is the CPU time and memory of a process, as Linux reports them. Memory is in MiB.
type Usage struct {
	// CPU is user and system time together.
	CPU time.Duration
	// Anonymous is the memory that is resident now, without the binary's pages.
	Anonymous float64
	// Peak is the most memory that has been resident, with the binary's pages.
	Peak float64
}

// Usage returns the usage of a process that Start started.
func (p *Plane) Usage(name string) Usage {
	GinkgoHelper()
	read := func(file string) string {
		content, err := os.ReadFile(fmt.Sprintf("/proc/%d/%s", p.processes[name].Command.Process.Pid, file))
		Expect(err).NotTo(HaveOccurred())
		return string(content)
	}
	number := func(text string) int {
		n, err := strconv.Atoi(text)
		Expect(err).NotTo(HaveOccurred())
		return n
	}
	stat, status := strings.Fields(read("stat")), read("status")
	mebibytes := func(field string) float64 {
		found := regexp.MustCompile(field + `:\s*(\d+) kB`).FindStringSubmatch(status)
		Expect(found).NotTo(BeEmpty(), "%s has no %s", name, field)
		return float64(number(found[1])) / 1024
	}
	user, system := number(stat[13]), number(stat[14])
	return Usage{CPU: time.Duration(user+system) * clockTick, Anonymous: mebibytes("RssAnon"), Peak: mebibytes("VmHWM")}
}
