package chrome

import (
	"fmt"
	"regexp"
	"strconv"
)

// oldestVersion has ariaLabelledByElements, without which names and password fields would be missed in silence.
const oldestVersion = 135

var majorVersion = regexp.MustCompile(`^(?:HeadlessChrome|Chrome|Chromium|Edg)/(\d+)\.`)

// CheckVersion refuses a product that is known to be too old.
func CheckVersion(product string) error {
	if match := majorVersion.FindStringSubmatch(product); match != nil {
		if major, _ := strconv.Atoi(match[1]); major < oldestVersion {
			return fmt.Errorf("the browser is version %d, and %d or later is needed: update it, or name another with --browser", major, oldestVersion)
		}
	}
	return nil
}
