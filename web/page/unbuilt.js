// Not bundled: this is the one script that is sure to be there before a build.
if (!document.body.dataset.scene) document.getElementById("unbuilt")?.removeAttribute("hidden");
