import { expect, test } from "vitest";
import { networkVariables } from "../src/model/network-variables.js";

const DEFAULTS = { proxy: "", noProxy: [], proxyAuthorization: null, proxyStrictSSL: true, proxySupport: "override" };
const proxy = "http://proxy.invalid:3128";

test("the default settings leave the inherited variables alone", () => {
  expect(networkVariables(false, DEFAULTS, { HTTPS_PROXY: proxy })).toEqual({});
});

test("settings win over variables of either case", () => {
  const settings = { ...DEFAULTS, proxy, noProxy: ["a.invalid", "b.invalid"], proxyAuthorization: "Basic eA==" };
  expect(networkVariables(true, settings, {})).toEqual({
    HTTP_PROXY: proxy,
    http_proxy: proxy,
    HTTPS_PROXY: proxy,
    https_proxy: proxy,
    NO_PROXY: "a.invalid,b.invalid",
    no_proxy: "a.invalid,b.invalid",
    UCD_PIPELINES_PROXY_AUTHORIZATION: "Basic eA==",
    UCD_PIPELINES_OFFLINE: "1",
  });
  expect(networkVariables(false, { ...settings, proxySupport: "off" }, {})).toEqual({});
});

test("certificates go unchecked only behind a proxy", () => {
  const lax = { ...DEFAULTS, proxyStrictSSL: false };
  expect(networkVariables(false, lax, {})).toEqual({});
  expect(networkVariables(false, lax, { https_proxy: proxy })).toEqual({ NODE_TLS_REJECT_UNAUTHORIZED: "0" });
});
