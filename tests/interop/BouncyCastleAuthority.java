import java.io.InputStream;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.Security;
import java.security.cert.CertPathValidator;
import java.security.cert.CertPathValidatorException;
import java.security.cert.CertStore;
import java.security.cert.CertificateFactory;
import java.security.cert.CollectionCertStoreParameters;
import java.security.cert.PKIXParameters;
import java.security.cert.TrustAnchor;
import java.security.cert.X509Certificate;
import java.util.Date;
import java.util.List;
import java.util.Set;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x509.BasicConstraints;
import org.bouncycastle.asn1.x509.CRLReason;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.cert.X509v2CRLBuilder;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.jce.provider.BouncyCastleProvider;
import org.bouncycastle.operator.ContentSigner;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;
import org.bouncycastle.operator.jcajce.JcaContentVerifierProviderBuilder;
import org.bouncycastle.pkcs.PKCS10CertificationRequest;
import org.bouncycastle.pkcs.jcajce.JcaPKCS10CertificationRequestBuilder;
import org.bouncycastle.pqc.jcajce.provider.BouncyCastlePQCProvider;
import org.bouncycastle.pqc.jcajce.spec.FalconParameterSpec;

/** Bouncy Castle's half of certificates.py. It works on the files of the current directory. */
public class BouncyCastleAuthority {
    static final Date START = new Date(System.currentTimeMillis() - 3_600_000);
    static final Date END = new Date(System.currentTimeMillis() + 3_600_000);

    /** Arguments: the degree of the root's key, and that of the leaf's. */
    public static void main(String[] arguments) throws Exception {
        Security.addProvider(new BouncyCastleProvider());
        Security.addProvider(new BouncyCastlePQCProvider());
        checkOurs();
        issueTheirs(arguments[0], arguments[1]);
    }

    static void checkOurs() throws Exception {
        X509Certificate root = certificate("ours.root");
        root.verify(root.getPublicKey(), "BC");
        validate("ours.leaf", "ours.empty-list");
        validate("ours.classical-leaf", "ours.list");
        mustFail("ours.leaf", "ours.list", "revocation");
        mustFail("ours.forged-leaf", "ours.empty-list", "signature");

        var request = new PKCS10CertificationRequest(Files.readAllBytes(Path.of("ours.request")));
        var verifier = new JcaContentVerifierProviderBuilder().setProvider("BC")
            .build(request.getSubjectPublicKeyInfo());
        if (!request.isSignatureValid(verifier)) {
            throw new AssertionError("the request was refused");
        }
    }

    /** Path validation, with revocation, from the leaf through the issuing CA to the root. */
    static void validate(String leaf, String list) throws Exception {
        CertificateFactory factory = CertificateFactory.getInstance("X.509", "BC");
        var parameters = new PKIXParameters(Set.of(new TrustAnchor(certificate("ours.root"), null)));
        var lists = List.of(factory.generateCRL(open(list)), factory.generateCRL(open("ours.root-list")));
        parameters.addCertStore(
            CertStore.getInstance("Collection", new CollectionCertStoreParameters(lists), "BC"));
        var path = factory.generateCertPath(List.of(certificate(leaf), certificate("ours.issuer")));
        CertPathValidator.getInstance("PKIX", "BC").validate(path, parameters);
    }

    static void mustFail(String leaf, String list, String cause) throws Exception {
        try {
            validate(leaf, list);
        } catch (CertPathValidatorException error) {
            if (error.getMessage().contains(cause)) {
                return;
            }
            throw error;
        }
        throw new AssertionError(leaf + " passed with " + list);
    }

    static void issueTheirs(String rootDegree, String leafDegree) throws Exception {
        KeyPair root = generate(rootDegree);
        KeyPair leaf = generate(leafDegree);
        X500Name rootName = new X500Name("CN=Their root");
        X500Name leafName = new X500Name("CN=Their leaf");

        write("theirs.root",
            new JcaX509v3CertificateBuilder(rootName, BigInteger.ONE, START, END, rootName, root.getPublic())
                .addExtension(Extension.basicConstraints, true, new BasicConstraints(true))
                .build(signer(root, rootDegree)).getEncoded());
        write("theirs.leaf",
            new JcaX509v3CertificateBuilder(rootName, BigInteger.TWO, START, END, leafName, leaf.getPublic())
                .build(signer(root, rootDegree)).getEncoded());
        write("theirs.request",
            new JcaPKCS10CertificationRequestBuilder(leafName, leaf.getPublic())
                .build(signer(leaf, leafDegree)).getEncoded());
        write("theirs.list",
            new X509v2CRLBuilder(rootName, START)
                .addCRLEntry(BigInteger.TWO, START, CRLReason.keyCompromise)
                .build(signer(root, rootDegree)).getEncoded());
    }

    static KeyPair generate(String degree) throws Exception {
        KeyPairGenerator generator = KeyPairGenerator.getInstance("Falcon", "BCPQC");
        generator.initialize(FalconParameterSpec.fromName("falcon-" + degree));
        return generator.generateKeyPair();
    }

    static ContentSigner signer(KeyPair pair, String degree) throws Exception {
        return new JcaContentSignerBuilder("Falcon-" + degree).setProvider("BCPQC")
            .build(pair.getPrivate());
    }

    static X509Certificate certificate(String name) throws Exception {
        return (X509Certificate) CertificateFactory.getInstance("X.509", "BC")
            .generateCertificate(open(name));
    }

    static InputStream open(String name) throws Exception {
        return Files.newInputStream(Path.of(name));
    }

    static void write(String name, byte[] data) throws Exception {
        Files.write(Path.of(name), data);
    }
}
