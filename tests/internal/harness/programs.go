package harness

import (
	"net"
	"os/exec"
	"path"
	"path/filepath"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/gexec"

	"kingpost.io/kingpost/tests/freeport"
)

// build returns the path of a program that it has built from a package of the checkout.
//
// "go build" would link the program again for each suite. "go run" keeps the linked program in Go's build cache, under
// a hash of its sources and flags. With "-exec cp", it copies the program to the given path, and does not run it.
func build(pkg string) string {
	GinkgoHelper()
	program := filepath.Join(GinkgoT().TempDir(), path.Base(pkg))
	output, err := exec.Command("go", "run", "-exec", "cp", Root+"/"+pkg, program).CombinedOutput()
	Expect(err).NotTo(HaveOccurred(), "%s", output)
	return program
}

// BuildBrokerDouble returns the path of the program that plays the Streamline broker.
func BuildBrokerDouble() string {
	GinkgoHelper()
	return build("tests/doubles/streamline")
}

// Run starts a command whose output shows if the spec fails.
func Run(cmd *exec.Cmd) *gexec.Session {
	session, err := gexec.Start(cmd, GinkgoWriter, GinkgoWriter)
	Expect(err).NotTo(HaveOccurred())
	return session
}

// FreeAddress returns a loopback address on which nothing listens.
func FreeAddress() string {
	address, err := freeport.Address()
	Expect(err).NotTo(HaveOccurred())
	return address
}

// FreePort returns a loopback port on which nothing listens.
func FreePort() string {
	_, port, _ := net.SplitHostPort(FreeAddress())
	return port
}
