package main

import (
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// runAs runs a command line whose first word is the name of the program.
func runAs(t *testing.T, commandLine ...string) string {
	var out strings.Builder
	root := newRootCommand()
	root.SetOut(&out)
	root.SetErr(io.Discard)
	require.NoError(t, execute(t.Context(), root, adaptToProgramName(root, commandLine)))
	return out.String()
}

func TestHelpListsTheServersApartFromUsersCommands(t *testing.T) {
	users, servers, found := strings.Cut(runAs(t, "kingpost", "--help"), "Servers, which run in Kingpost's pods:")
	require.True(t, found)
	for _, name := range []string{"status", "plan", "install", "analyze"} {
		assert.Contains(t, users, "\n  "+name+" ")
	}
	for _, name := range []string{"operator", "controller"} {
		assert.NotContains(t, users, "\n  "+name+" ")
		assert.Contains(t, servers, "\n  "+name+" ")
	}
}

func TestEachUsersCommandHasExamples(t *testing.T) {
	for _, cmd := range newRootCommand().Commands() {
		if isUsersCommand(cmd) {
			assert.Contains(t, cmd.Example, "kingpost "+cmd.Name())
		}
	}
}

func TestThePluginCallsItselfByItsName(t *testing.T) {
	help := runAs(t, "/usr/local/bin/kubectl-kingpost", "analyze", "--help")
	assert.Contains(t, help, "Usage:\n  kubectl kingpost analyze")
	assert.Contains(t, help, "| kubectl kingpost analyze --log -")
	assert.NotContains(t, runAs(t, "kingpost", "analyze", "--help"), "kubectl kingpost")

	root := newRootCommand()
	adaptToProgramName(root, []string{"kubectl-kingpost.exe"})
	assert.Equal(t, `run "kubectl kingpost install", "kubectl kingpost plan" or "kubectl get kingpost -A"`,
		withDisplayName(root, `run "kingpost install", "kubectl kingpost plan" or "kubectl get kingpost -A"`))
}

func TestThePluginCompletesForKubectl(t *testing.T) {
	assert.Equal(t, "text\njson\n:4\n", runAs(t, "kubectl_complete-kingpost", "plan", "-o", ""))
}
