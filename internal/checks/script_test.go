package checks_test

import (
	"regexp"
	"strings"
)

// exceptions are the commands that do not run as they are written. The README
// sums them up.
var exceptions = []struct{ written, run string }{
	// These take minutes or hours, and are cut short.
	{"heros-paper --on slurm", "heros-paper --only heros-small-published --on slurm"},
	{"-combinations 10000", "-combinations 20"},
	{`make bench BENCH="`, `make bench BENCH="-parts tasks -repeats 1 `}, // a part that calls no peer
	{"make dist", `make dist PLATFORMS="$(go env GOOS)/$(go env GOARCH)"`},
	// .ci/run runs these itself, and the first would start this test again.
	{"make test", "make -n test"},
	{"make lint", "make -n lint"},
	// This is no command, but a value for --external, with the reader's own files.
	{"python3 mine.py helpers.py", ":"},
}

var (
	fenceEdge = regexp.MustCompile("^\\s*(?:```+|~~~+)\\s*(\\S*) ?(\\S*)")
	command   = regexp.MustCompile(`^\s*(\w+=\S* |time |sudo )*(go (build|doc|generate|get|install|mod|run|test|vet|work)\b|` +
		`(greensim|make|git|cd|source|python3?|jupyter|tshark|Rscript|sbatch|qsub|(\.{1,2}|\.ci|bin)/\S+) [^ =])`)
	// In a fence, a prompt or any word with an option gives a command away too.
	otherCommand = regexp.MustCompile(`^\s*(\$ |[a-z][\w.-]* --?[a-z])`)
	codeInProse  = regexp.MustCompile("`([^`]+)`|^    (.+)")
	placeholder  = regexp.MustCompile(` \[?[A-Z]{3,}\b.*`)
)

// script turns a page into a bash script, line for line, so that a failure
// names the page's own line:
//
//	```sh           runs in the reader's folder, which starts empty
//	```sh source    runs in the source's folder
//	```zsh, ```fish is handed to that shell
//	```yaml a.yaml  is saved as a.yaml, whatever its language
//
// Commands in prose run too, unless they are lines of fenced. It also returns
// the lines of other fences that look like commands.
func script(page, fenced string) (commands string, escaped []string) {
	var lines []string
	var inFence, inHereDocument, runs bool
	var closing string
	for line := range strings.SplitSeq(page, "\n") {
		edge := fenceEdge.FindStringSubmatch(line)
		switch {
		case edge != nil && inFence:
			line, inFence = closing, false
		case edge != nil:
			language, name := edge[1], edge[2]
			inFence, runs = true, language == "sh" || language == "zsh" || language == "fish"
			line, closing = opening(language, name)
			inHereDocument = closing == endOfFence
		case !inFence:
			line = inProse(line, fenced)
		case !runs && (command.MatchString(line) || otherCommand.MatchString(line)):
			escaped, line = append(escaped, line), ""
		case !runs && !inHereDocument:
			line = ""
		}
		lines = append(lines, line)
	}
	commands = strings.Join(lines, "\n")
	for _, e := range exceptions {
		commands = strings.ReplaceAll(commands, e.written, e.run)
	}
	return commands, escaped
}

const endOfFence = "END_OF_FENCE"

// opening returns the lines that stand for the two edges of a fence.
func opening(language, name string) (first, last string) {
	const hereDocument = " <<'" + endOfFence + "'"
	switch {
	case language == "sh" && name == "source":
		return `pushd "$SOURCE"`, "popd"
	case language == "zsh":
		return "zsh -f -e" + hereDocument, endOfFence
	case language == "fish": // it has no -e, so only the last status counts
		return "fish --no-config" + hereDocument, endOfFence
	case name != "":
		return "cat >" + name + hereDocument, endOfFence
	}
	return "", ""
}

// inProse returns the commands in a line of prose, or in a row of a table.
func inProse(line, fenced string) (commands string) {
	for _, match := range codeInProse.FindAllStringSubmatch(line, -1) {
		code := strings.TrimPrefix(strings.ReplaceAll(match[1]+match[2], `\|`, "|"), "time ")
		switch {
		case !command.MatchString(code) || strings.Contains(fenced, "\n"+code+"\n"):
			continue
		case placeholder.MatchString(code):
			code = placeholder.ReplaceAllString(code, " x --help")
		case strings.HasPrefix(code, "greensim ") && strings.Count(code, " ") == 1:
			code += " --help"
		case strings.HasPrefix(code, "go test ") && !strings.Contains(code, " -run "):
			code = `(cd "$SOURCE"; go list` + strings.ReplaceAll(code[len("go test"):], " -v", "") + ")" // make test runs them
		case strings.HasPrefix(code, "go ") || strings.HasPrefix(code, "make "):
			code = `(cd "$SOURCE"; ` + code + ")"
		}
		commands += code + "; "
	}
	return commands
}
