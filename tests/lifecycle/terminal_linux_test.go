//go:build integration

package lifecycle

import (
	"fmt"
	"os"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/gbytes"
	"github.com/onsi/gomega/gexec"
	"golang.org/x/sys/unix"

	. "kingpost.io/kingpost/tests/internal/harness"
)

// openTerminal returns the two ends of a new pseudo-terminal.
func openTerminal() (keyboard, input *os.File) {
	GinkgoHelper()
	keyboard, err := os.OpenFile("/dev/ptmx", os.O_RDWR, 0)
	Expect(err).NotTo(HaveOccurred())
	DeferCleanup(keyboard.Close)
	Expect(unix.IoctlSetPointerInt(int(keyboard.Fd()), unix.TIOCSPTLCK, 0)).To(Succeed())
	number, err := unix.IoctlGetInt(int(keyboard.Fd()), unix.TIOCGPTN)
	Expect(err).NotTo(HaveOccurred())
	input, err = os.OpenFile(fmt.Sprint("/dev/pts/", number), os.O_RDWR|unix.O_NOCTTY, 0)
	Expect(err).NotTo(HaveOccurred())
	DeferCleanup(input.Close)
	return keyboard, input
}

var _ = It("On a terminal, kingpost uninstall asks first, unless it is told not to", func() {
	DeferCleanup(plane.Install)
	keyboard, input := openTerminal()
	uninstall := func(args ...string) *gexec.Session {
		cmd := plane.Command(append([]string{"uninstall"}, args...)...)
		cmd.Stdin = input
		return Run(cmd)
	}
	answer := func(text string) *gexec.Session {
		session := uninstall()
		Eventually(session.Err).Should(gbytes.Say(`(?s)Would delete Deployment kingpost-operator.*Uninstall from the cluster at https://\S+ \[y/N\] `))
		Expect(keyboard.WriteString(text)).To(Equal(len(text)))
		return session
	}

	Eventually(answer("\n")).Should(gexec.Exit(1))
	Expect(plane.Gone(Controller("operator"))()).To(BeFalse())
	Eventually(answer("y\n")).Should(gexec.Exit(0))
	Expect(plane.Gone(Controller("operator"))()).To(BeTrue())

	By("not asking if there is nothing to delete")
	Eventually(uninstall()).Should(gexec.Exit(0))

	plane.Install()
	Eventually(uninstall("--yes")).Should(gexec.Exit(0))
	Expect(plane.Gone(Controller("operator"))()).To(BeTrue())
})
