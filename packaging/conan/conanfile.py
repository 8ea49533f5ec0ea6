"""The Conan 2 recipe, which builds this checkout: conan create packaging/conan"""

import re
from pathlib import Path

from conan import ConanFile
from conan.tools.build import check_min_cppstd
from conan.tools.cmake import CMake, CMakeDeps, CMakeToolchain, cmake_layout
from conan.tools.files import copy, rmdir

SOURCES = ("CMakeLists.txt", "LICENSE", "*.md", "cmake/*", "docs/*", "include/*", "src/*")


class Pqcpp(ConanFile):
    name = "pqcpp"
    description = "Post-quantum cryptography for Crypto++"
    license = "BSL-1.0"
    package_type = "library"
    settings = "os", "arch", "compiler", "build_type"
    options = {"shared": [True, False], "families": ["ANY"]}
    default_options = {"shared": False, "families": "all"}

    def checkout(self) -> Path:
        return Path(self.recipe_folder).parents[1]

    def set_version(self) -> None:
        header = (self.checkout() / "include/pqcpp/version.h").read_text(encoding="utf-8")
        self.version = re.findall(r'PQCPP_VERSION_STRING "(.*)"', header)[0]

    def export_sources(self) -> None:
        for pattern in SOURCES:
            copy(self, pattern, self.checkout(), self.export_sources_folder, excludes="build/*")

    def requirements(self) -> None:
        self.requires("cryptopp/[>=8.7.0]", transitive_headers=True, transitive_libs=True)

    def validate(self) -> None:
        check_min_cppstd(self, 17)

    def layout(self) -> None:
        cmake_layout(self)

    def generate(self) -> None:
        toolchain = CMakeToolchain(self)
        toolchain.cache_variables["BUILD_TESTING"] = False
        toolchain.cache_variables["PQCPP_BUILD_COMMAND"] = False
        toolchain.cache_variables["PQCPP_FAMILIES"] = str(self.options.families)
        toolchain.generate()
        CMakeDeps(self).generate()

    def build(self) -> None:
        cmake = CMake(self)
        cmake.configure()
        cmake.build()

    def package(self) -> None:
        CMake(self).install()
        package = Path(self.package_folder)
        copy(self, "LICENSE", self.source_folder, package / "licenses")
        for folder in ("lib/cmake", "lib/pkgconfig", "share"):  # Conan writes its own.
            rmdir(self, package / folder)

    def package_info(self) -> None:
        for name, library in (("pqcpp", "pqcpp"), ("core", "pqcpp-core")):
            component = self.cpp_info.components[name]
            component.libs = [library]
            component.defines = ["PQCPP_SHARED"] if self.options.shared else []
            component.set_property("pkg_config_name", library)
        self.cpp_info.components["pqcpp"].requires = ["cryptopp::cryptopp"]
        if self.settings.os in ("Linux", "FreeBSD"):
            self.cpp_info.components["pqcpp"].system_libs = ["pthread"]
        # Else the package as a whole would take the name of its first component.
        self.cpp_info.set_property("cmake_target_name", "pqcpp::all")
        self.cpp_info.set_property("pkg_config_name", "pqcpp-all")
