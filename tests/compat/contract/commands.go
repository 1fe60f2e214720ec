package contract

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// Commands is the area of commands and flags, the hidden ones too.
var Commands = Area{Name: "commands", added: newFlag}

const requiredFlag = "required "

// OfCommand adds a command to s, with its flags and subcommands. steady rewrites the quoted defaults that may move.
func (s Surface) OfCommand(cmd *cobra.Command, steady *strings.Replacer) {
	path := cmd.CommandPath()
	s[path] = "command"
	for _, alias := range cmd.Aliases {
		s[strings.TrimSuffix(path, cmd.Name())+alias] = "command"
	}
	add := func(flag *pflag.Flag) {
		promise := fmt.Sprintf("%s, default %s", flag.Value.Type(), steady.Replace(strconv.Quote(flag.DefValue)))
		if flag.Annotations[cobra.BashCompOneRequiredFlag] != nil {
			promise = requiredFlag + promise
		}
		s[path+" --"+flag.Name] = promise
		if flag.Shorthand != "" {
			s[path+" -"+flag.Shorthand] = "short for --" + flag.Name
		}
	}
	cmd.InheritedFlags().VisitAll(add)
	cmd.LocalFlags().VisitAll(add)
	for _, child := range cmd.Commands() {
		s.OfCommand(child, steady)
	}
}

func newFlag(name, is string, baseline Surface) string {
	if command, _, _ := strings.Cut(name, " --"); strings.HasPrefix(is, requiredFlag) && baseline[command] != "" {
		return "is new and required"
	}
	return ""
}
