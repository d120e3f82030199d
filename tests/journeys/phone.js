const SCREENS = ["portraitPrimary", "landscapePrimary", "portraitSecondary", "landscapeSecondary"];

/** Gives a page an orientation sensor. Angles are in degrees. */
export async function holdPhone(page, beta, gamma) {
  await page.context().grantPermissions(["accelerometer", "gyroscope"]);
  const session = await page.context().newCDPSession(page);
  const phone = {
    tilt: (beta, gamma) =>
      session.send("DeviceOrientation.setDeviceOrientationOverride", { alpha: 0, beta, gamma }),
    turnScreen: (angle) =>
      session.send("Emulation.setDeviceMetricsOverride", {
        ...page.viewportSize(),
        deviceScaleFactor: 1,
        mobile: true,
        screenOrientation: { type: SCREENS[angle / 90], angle },
      }),
  };
  await phone.tilt(beta, gamma);
  return phone;
}
