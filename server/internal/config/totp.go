package config

import (
	"errors"
	"strings"
	"time"

	"github.com/pquerna/otp"
	"github.com/pquerna/otp/totp"
)

// shortestKey is 80 bits in base32. Anything shorter is a code, or was cut off.
const shortestKey = 16

var errNotTOTP = errors.New("it is not a TOTP key; give the letters and digits, or the otpauth://totp/ address, that the site shows beside its QR code")

// OneTimeCodes reads the value of a secret with totp set. It returns the key
// itself, which must stay hidden too, and what gives the code for a time.
func OneTimeCodes(value string) (key string, code func(time.Time) string, err error) {
	key = strings.TrimSpace(value)
	options := totp.ValidateOpts{Digits: otp.DigitsSix}
	if strings.HasPrefix(key, "otpauth:") {
		address, err := otp.NewKeyFromURL(key)
		if err != nil || address.Type() != "totp" {
			return "", nil, errNotTOTP
		}
		key = address.Secret()
		options = totp.ValidateOpts{Period: uint(address.Period()), Digits: address.Digits(), Algorithm: address.Algorithm()}
	}
	// Sites show it in groups of four.
	compact := strings.Join(strings.Fields(strings.ReplaceAll(key, "-", " ")), "")
	if _, err := totp.GenerateCodeCustom(compact, time.Now(), options); err != nil || len(compact) < shortestKey {
		return "", nil, errNotTOTP
	}
	return key, func(at time.Time) string {
		code, _ := totp.GenerateCodeCustom(compact, at, options) // only the key can be wrong
		return code
	}, nil
}
